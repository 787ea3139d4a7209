#pragma once

#include <string>
#include <vector>

#include "verification/verify_job.hpp"
#include "verification/workload.hpp"

namespace axfp {

/// How much of one design's input space a run went through.
struct SpaceShare {
  /// As describe() gives it.
  std::string design;
  /// The space has 2^input_bits inputs, each in this many modes.
  int input_bits = 0;
  int modes = 1;
  /// From 0 to 1.
  double share = 0;
  /// Random and listed operations may repeat, so then the share is at most that.
  bool is_upper_bound = true;
  /// The words after "axfp" that run all of it; empty if there are none, or if this run did.
  std::vector<std::string> whole_run;
  /// That run is too long for a command of its own, and must be a line of a plan.
  bool needs_plan = false;

  bool is_whole() const { return share == 1 && !is_upper_bound; }
};

std::vector<SpaceShare> shares_of(const VerifyOutcome& outcome, const Workload& workload);

}  // namespace axfp
