#include "sim/yosys.hpp"

#include <fmt/core.h>

#include "design/dut.hpp"
#include "sim/rtl_parameters.hpp"

namespace axfp {

YosysJob design_job(const Design& design, const std::string& what, int tag_bits) {
  if (design.dut) return {.what = what, .rtl = design.dut->rtl, .top = Dut::cost_top};
  YosysJob job{.what = what, .rtl = snapshot_with_table(design), .top = top_module(design)};
  for (const auto& [name, value] : rtl_parameters(design, tag_bits)) {
    job.parameters.push_back(fmt::format("{}={}", name, value));
  }
  return job;
}

Sources yosys_sources(Sources files, std::string_view commands) {
  // Deferring keeps Yosys from elaborating each module with its default parameters first.
  std::string script = "logger -werror \"implicitly declared\"\nread_verilog -sv -defer -I.";
  for (const SourceFile& file : files) {
    if (file.name.ends_with(".sv") || file.name.ends_with(".v")) script += " \"" + file.name + '"';
  }
  files.push_back({"script.ys", fmt::format("{}\n{}", script, commands)});
  return files;
}

std::vector<std::string> obtain_from_yosys(const Sources& sources,
                                           const std::vector<std::string>& outputs,
                                           const std::string& what,
                                           const std::filesystem::path& origin,
                                           const Context& context, unsigned max_seconds) {
  YosysJob job{.what = what, .outputs = outputs, .max_seconds = max_seconds, .origin = origin};
  for (const SourceFile& file : sources) {
    if (file.name == "script.ys") {
      job.script = file.text;
    } else {
      job.files.push_back(file);
    }
  }
  return run_yosys_job(job, context).outputs;
}

std::string log_tail(const std::string& log) {
  constexpr std::size_t shown = 600;
  return log.size() <= shown ? log : log.substr(log.find('\n', log.size() - shown) + 1);
}

}  // namespace axfp
