#include "support/progress.hpp"

#include <fmt/format.h>

namespace axfp {

std::string format_duration(double seconds) {
  if (seconds < 10) return fmt::format("{:.2f} s", seconds);
  if (seconds >= 48 * 3600) return fmt::format("{:.0f} days", seconds / (24 * 3600));
  const auto whole = static_cast<int>(seconds);
  if (whole < 100) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

Progress::~Progress() {
  if (context_.on_progress) context_.on_progress({done_, total_, 0, true});
}

void Progress::advance(std::uint64_t operations) {
  if (!context_.on_progress) return;
  const std::lock_guard lock{mutex_};
  if (done_ == 0) {
    first_step_ = operations;
    clock_ = {};
  }
  done_ += operations;

  constexpr double seconds_between_reports = 0.5;
  const double now = clock_.seconds();
  if (now < last_report_ + seconds_between_reports) return;
  last_report_ = now;
  context_.on_progress({done_, total_, static_cast<double>(done_ - first_step_) / now});
}

}  // namespace axfp
