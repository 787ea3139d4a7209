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

/// "0x3C00 0x4000 --round up --denorm ftz".
std::string operand_words(const Design& design, const Operation& operation);
std::string lowest_rows(const Design& design, const std::vector<Operation>& lowest);

/// Explains the outcome's failure. A tool that is missing only shortens the report.
MismatchReport report_mismatch(const VerifyOutcome& outcome, CheckOptions options,
                               const ReportContext& context);

}  // namespace axfp::cli
