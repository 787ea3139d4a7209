#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "verification/verify_job.hpp"

namespace axfp::cli {

struct MismatchReport {
  std::string text;
  /// Empty where they could not be had; the text says why.
  std::string stage;
  std::string waveform;
  std::string replay;
};

struct ReportContext {
  std::string program;
  /// Where the waveform, and a vector file for the replay, are written.
  std::filesystem::path folder;
  std::optional<std::string> vector_file;
};

/// Explains the outcome's failure. A tool that is missing only shortens the report.
MismatchReport report_mismatch(const VerifyOutcome& outcome, const CheckOptions& options,
                               const ReportContext& context);

}  // namespace axfp::cli
