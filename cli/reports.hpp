// --json and --junit. docs/files.md lists the keys.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/coverage_report.hpp"
#include "cli/mismatch_report.hpp"
#include "cli/stimulus_options.hpp"
#include "verification/verify_job.hpp"

namespace axfp::cli {

void write_eval_json(const std::filesystem::path& path, const Design& design,
                     const std::vector<Operation>& operations, const std::vector<Result>& results,
                     EngineKind engine);

void write_digest_json(const std::filesystem::path& path, const Design& design,
                       const GeneratedStimulus& generated, EngineKind engine, std::uint64_t digest);

struct VerifyReport {
  const VerifyOutcome& outcome;
  const CheckOptions& options;
  std::string stimulus;
  std::optional<MismatchReport> mismatch;
  std::optional<CoverageReport> coverage;
};

void write_verify_json(const std::filesystem::path& path, const VerifyReport& report);

/// One test case for each design.
void write_verify_junit(const std::filesystem::path& path, const VerifyReport& report);

}  // namespace axfp::cli
