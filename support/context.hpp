// The Context, which a program passes to every job of the library, and the progress reports that it
// receives.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace axfp {

struct ProgressReport {
  std::uint64_t done = 0;
  /// The number of operations in the whole job, or 0 if that is unknown.
  double total = 0;
  /// Operations a second.
  double rate = 0;
  /// Set in a job's last report, which is sent even if the job fails.
  bool is_final = false;
};

/// What the library needs from its caller: where things are, how many threads it may use, and whom
/// to tell how it is going. The library prints nothing itself.
struct Context {
  /// The executable or library that holds axfp's code. Shipped files lie beside it, and its hash is
  /// part of the key of stored verdicts, so that another build does not reuse them.
  std::filesystem::path program;
  /// Where built designs are kept. Empty means axfp/ under $XDG_CACHE_HOME, or under ~/.cache.
  std::filesystem::path cache;
  int jobs = 1;
  /// Either callback may be empty, and any thread may call them.
  std::function<void(std::string_view)> on_notice;
  std::function<void(const ProgressReport&)> on_progress;

  void notice(std::string_view message) const {
    if (on_notice) on_notice(message);
  }

  /// A file that comes with the program, such as "share/axfp/plans/smoke.plan". In a build folder
  /// that path starts beside the program, and in an installation one folder up.
  std::optional<std::filesystem::path> find_shipped(const std::filesystem::path& relative) const;

  /// A hash of the program's file.
  std::string program_identity() const;
};

}  // namespace axfp
