#include "import/rtl/abc.hpp"

#include "import/rtl/yosys_tool.hpp"
#include "logic/blif.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace axfp {

AbcResult run_abc(const std::string& aiger, const std::string& commands, const std::string& output,
                  const std::string& what, const Context& context) {
  const auto make = [&](const fs::path& scratch) {
    const fs::path abc = require_yosys(what, context).abc();
    write_sources({{"graph.aig", aiger}}, scratch);
    const ProcessResult run =
        run_process(abc, {"-s", "-q", "read graph.aig; " + commands}, scratch);
    if (run.status != 0 || (!output.empty() && !fs::exists(scratch / output)))
      throw ToolError{"ABC failed on {}:\n{}", what, run.output};
    return Words{output.empty() ? run.output : read_file(scratch / output, std::size_t{1} << 30)};
  };
  auto [texts, version] =
      obtain_yosys_texts("abc/" + content_hash({aiger, commands}), context, make);
  return {std::move(texts.at(0)), std::move(version)};
}

MappedNetlist map_to_netlist(const std::string& aiger, const std::string& what,
                             const Context& context) {
  // Depth costs nothing in software, so the mapping is for area alone.
  AbcResult mapped =
      run_abc(aiger, "if -K 3 -a; write_blif netlist.blif", "netlist.blif", what, context);
  return {logic::read_blif(mapped.text), std::move(mapped.yosys_version)};
}

}  // namespace axfp
