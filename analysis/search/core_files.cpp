#include "analysis/search/core_files.hpp"

#include <cmath>

#include "luts/gate_core_text.hpp"
#include "support/earlier_outputs.hpp"
#include "support/files.hpp"
#include "support/run_files.hpp"

namespace axfp::search {

std::vector<CoreFiles> write_cores(const Choice& choice, const Goal& goal, const fs::path& folder,
                                   const std::string& prefix, const std::string& command) {
  std::vector<CoreFiles> written;
  for (std::size_t number = 0; number < choice.size(); ++number) {
    const double level = goal.levels[number];
    const std::string name = fmt::format("{}_{}", prefix, std::llround(level / Goal::millionth));
    const fs::path verilog = folder / (name + ".v");
    const fs::path c = folder / (name + ".c");
    if (const std::optional<GateCore>& core = choice[number]) {
      const std::string remarks = fmt::format("It was found for {} <= {:g} by:\n  {}",
                                              to_string(goal.figure), level, command);
      written.push_back({level,
                         write_unless_edited(verilog, "//", to_verilog(*core, name, remarks)),
                         write_unless_edited(c, "//", to_c(*core, name, remarks))});
      continue;
    }
    for (const fs::path& path : {verilog, c}) {
      // write_unless_edited() never returns the path of a file that the user edited, so this
      // removes only what axfp wrote.
      if (fs::exists(path)) remove_output(write_unless_edited(path, "//", ""));
    }
  }
  return written;
}

}  // namespace axfp::search
