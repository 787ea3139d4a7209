#include "support/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>

#include "support/text.hpp"

namespace axfp {

namespace {

std::atomic<int> silences = 0;

}  // namespace

Progress::Silence::Silence() { ++silences; }

Progress::Silence::~Silence() { --silences; }

std::string format_duration(double seconds) {
  if (seconds < 10) return fmt::format("{:.2f} s", seconds);
  if (seconds >= 48 * 3600) return fmt::format("{:.0f} days", seconds / (24 * 3600));
  const auto whole = static_cast<int>(seconds);
  if (whole < 100) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

Progress::Progress(double total)
    : total_{total}, on_terminal_{silences == 0 && ::isatty(STDERR_FILENO) != 0} {}

Progress::~Progress() {
  if (last_shown_ > 0) std::fputs("\r\033[K", stderr);
}

void Progress::advance(std::uint64_t operations) {
  if (!on_terminal_) return;
  const std::lock_guard lock{mutex_};
  if (done_ == 0) {
    first_step_ = operations;
    clock_ = {};
  }
  done_ += operations;

  constexpr double seconds_between_lines = 0.5;
  const double now = clock_.seconds();
  if (now < last_shown_ + seconds_between_lines) return;
  last_shown_ = now;

  const double rate = static_cast<double>(done_ - first_step_) / now;
  std::string line = fmt::format("{}, {:.1f} M/s", counted(done_, "operation"), rate / 1e6);
  if (total_ > 0 && rate > 0) {
    const auto done = static_cast<double>(done_);
    line = fmt::format("{:.1f}%, {}, {} left", 100 * done / total_, line,
                       format_duration((total_ - done) / rate));
  }
  // The cursor goes back to the margin, so that a notice overwrites the line.
  fmt::print(stderr, "\033[K{}\r", line);
}

}  // namespace axfp
