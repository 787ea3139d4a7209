// Yosys on a design, and on Verilog that axfp or Yosys wrote.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "design/design.hpp"
#include "import/rtl/yosys_tool.hpp"
#include "sim/rtl_files.hpp"
#include "sim/verilator/plugin_builder.hpp"

namespace axfp {

/// A job whose script starts with the design's top module, flattened, with its parameters.
YosysJob design_job(const Design& design, const std::string& what, int tag_bits = 1);

/// The given files, and a script that reads those that are Verilog and then gives `commands`.
Sources yosys_sources(Sources files, std::string_view commands);

/// The files that a run of those sources writes, through the cache. `what` is for messages. A
/// failure is an InputError if the Verilog has an `origin` in the user's files, else a ToolError.
std::vector<std::string> obtain_from_yosys(const Sources& sources,
                                           const std::vector<std::string>& outputs,
                                           const std::string& what,
                                           const std::filesystem::path& origin,
                                           const Context& context, unsigned max_seconds = 0);

/// The end of a log, for a message.
std::string log_tail(const std::string& log);

}  // namespace axfp
