// The reports of regress: text, JSON and JUnit.
#pragma once

#include <boost/json.hpp>

#include <string>

#include "verification/regress/regress.hpp"

namespace axfp::reports {

/// `program` is as the user named it, for a command that they can paste.
std::string regress_text(const RegressResult& result, const std::string& program);
boost::json::object regress_json(const RegressResult& result);

/// One test case for each job.
std::string regress_junit(const RegressResult& result);

}  // namespace axfp::reports
