// Loads a parsed plan: each of its lines becomes a job for each of its designs and engines.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "verification/regress/job.hpp"
#include "verification/regress/plan_request.hpp"

namespace axfp {

struct Plan {
  static constexpr std::uint64_t max_blocks = 1 << 20;

  std::filesystem::path path;
  std::vector<Job> jobs;
  /// Combinations that were skipped and defaults that are not the command line's, with their lines.
  std::vector<std::string> notes;
};

/// The file of that name if there is one, else the shipped plan.
std::filesystem::path find_plan(const std::string& name, const Context& context);

/// Bad input is an InputError that names the line. `rtl` is for the jobs that have no DUT.
Plan load_plan(const PlanRequest& request, const Context& context,
               std::shared_ptr<const Hardware> rtl = built_in_hardware());

}  // namespace axfp
