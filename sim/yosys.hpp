#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/design.hpp"
#include "sim/plugin_builder.hpp"
#include "sim/sources.hpp"

namespace axfp {

/// Every file of one run of Yosys, so that their hash can name its outcome: the design's RTL and
/// ROM, any more RTL, and a script that reads them all and then gives `commands`.
Sources yosys_sources(const Design& design, const Workspace& workspace, std::string_view commands,
                      const Sources& more_rtl = {});

/// The command that makes the design's own top module the top, with its parameters.
std::string elaboration_command(const Design& design, int tag_bits = 1);

/// Throws ToolError, which says that `wanted` is not in the cache either, unless Yosys is in PATH.
void require_yosys(const std::string& wanted, const Cache& cache);

/// Runs those sources in an empty folder, and returns the log. A failure is an InputError if the
/// RTL is the user's, else a ToolError.
std::string run_yosys(const Sources& sources, const std::filesystem::path& folder,
                      const Workspace& workspace);

/// The end of a log, for a message.
std::string log_tail(const std::string& log);

}  // namespace axfp
