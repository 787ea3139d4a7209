#pragma once

#include <optional>
#include <string>

#include "cli/mismatch_report.hpp"
#include "regress/summary.hpp"

namespace axfp::cli {

struct RegressReport {
  const Plan& plan;
  const Summary& summary;
  Shard shard;
  /// "PATH (DEVICE, driver ...)", if one was checked.
  std::string record;
  /// For the first job with a mismatch.
  std::string explanation;
  double seconds = 0;
};

void print_regress(const RegressReport& report);
void write_regress_json(const std::filesystem::path& path, const RegressReport& report);
/// One test case for each job.
void write_regress_junit(const std::filesystem::path& path, const RegressReport& report);

}  // namespace axfp::cli
