// The part of verify's report that --coverage adds.
#pragma once

#include <boost/json.hpp>

#include <string>

#include "verification/coverage/coverage_files.hpp"

namespace axfp::reports {

std::string coverage_text(const CoverageResult& coverage);
boost::json::object coverage_json(const CoverageResult& coverage);

}  // namespace axfp::reports
