#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <boost/dll/runtime_symbol_info.hpp>

#include <cstdio>

#include "cli/common_options.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"

namespace axfp::cli {
namespace {

void draw_progress(const ProgressReport& progress) {
  if (progress.is_final) return fmt::print(stderr, "\033[K");
  // A proof counts its few cases, and every other job its operations.
  constexpr double most_cases = 1000;
  std::string line =
      progress.total > 0 && progress.total <= most_cases
          ? fmt::format("{} of {}", progress.done, progress.total)
          : fmt::format("{}, {:.1f} M/s", counted(progress.done, "operation"), progress.rate / 1e6);
  if (progress.total > 0 && progress.rate > 0) {
    const auto done = static_cast<double>(progress.done);
    line = fmt::format("{:.1f}%, {}, {} left", 100 * done / progress.total, line,
                       format_duration((progress.total - done) / progress.rate));
  }
  // The cursor goes back to the margin, so that a notice overwrites the line.
  fmt::print(stderr, "\033[K{}\r", line);
}

}  // namespace

Context terminal_context(const OptionList& options) {
  const auto* const cache = find_option<CacheOption>(options);
  const auto* const jobs = find_option<JobsOption>(options);
  Context context{
      .program = boost::dll::program_location().string(),
      .cache = cache != nullptr ? cache->value_or({}) : "",
      .jobs = jobs != nullptr && *jobs ? **jobs : available_cores(),
      .on_notice = [](std::string_view message) { fmt::print(stderr, "axfp: {}\n", message); }};
  if (::isatty(STDERR_FILENO) != 0) context.on_progress = draw_progress;
  return context;
}

}  // namespace axfp::cli
