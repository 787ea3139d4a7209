#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "design/design.hpp"
#include "sim/plugin_builder.hpp"
#include "sim/rtl_files.hpp"

namespace axfp {

inline constexpr std::size_t max_yosys_bytes = std::size_t{1} << 30;

/// Every file of one run of Yosys, so that their hash can name its outcome: the given ones, and a
/// script that reads those that are RTL and then gives `commands`.
Sources yosys_sources(Sources files, std::string_view commands);
Sources yosys_sources(const Design& design, std::string_view commands);

/// A design's RTL, and the content of its ROM if it has one.
Sources files_of(const Design& design);

/// The command that makes the design's own top module the top, with its parameters.
std::string elaboration_command(const Design& design, int tag_bits = 1);

/// Throws ToolError, which says that `wanted` is not in the cache either, unless Yosys is in PATH.
void require_yosys(const std::string& wanted, const Cache& cache);

/// Runs those sources in an empty folder, and returns the log. A failure is an InputError if the
/// RTL has an `origin` in the user's files, else a ToolError.
std::string run_yosys(const Sources& sources, const std::filesystem::path& folder,
                      const std::filesystem::path& origin, unsigned max_seconds = 0);

/// The files that a run writes, through the cache. `what` is for messages.
std::vector<std::string> obtain_from_yosys(const Sources& sources,
                                           const std::vector<std::string>& outputs,
                                           const std::string& what,
                                           const std::filesystem::path& origin,
                                           const Context& context, unsigned max_seconds = 0);

/// The end of a log, for a message.
std::string log_tail(const std::string& log);

}  // namespace axfp
