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
    fs::path lcov_file;
  };
  /// If the RTL ran.
  std::optional<Code> code;
};

/// Writes bins.csv, and if the RTL ran coverage.info and the sources that it refers to.
CoverageResult write_coverage(const Coverage& coverage, bool has_rtl, const fs::path& folder,
                              const Context& context);

}  // namespace axfp
