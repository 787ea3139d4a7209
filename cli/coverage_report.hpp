#pragma once

#include <boost/json/object.hpp>
#include <string>

#include "verification/coverage/coverage.hpp"
#include "verification/scoreboard.hpp"

namespace axfp::cli {

struct CoverageReport {
  std::string text;
  boost::json::object json;
};

/// Writes bins.csv, and if the RTL ran coverage.info and the sources that it refers to.
CoverageReport report_coverage(const Coverage& coverage, const CheckOptions& options,
                               const fs::path& folder, int jobs);

}  // namespace axfp::cli
