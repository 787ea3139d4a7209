// The files that verify --coverage leaves in its --out folder.
#pragma once

#include <optional>

#include "verification/coverage/coverage.hpp"

namespace axfp {

struct CoverageResult {
  std::vector<DesignCoverage> designs;
  fs::path bins_file;

  struct Code {
    Share lines;
    Share toggles;
    /// For lines and for toggles; none where verilator_coverage is missing.
    std::vector<fs::path> lcov_files;
  };
  /// If the RTL ran.
  std::optional<Code> code;
};

/// Writes bins.csv, and if the RTL ran the lcov files and the sources that they refer to.
CoverageResult write_coverage(const Coverage& coverage, bool has_rtl, const fs::path& folder,
                              const Context& context);

/// Refuses now, rather than after the run, a folder in which those would replace the user's files
/// or edits, or in which another run is at work.
void claim_coverage_files(const std::filesystem::path& folder);

}  // namespace axfp
