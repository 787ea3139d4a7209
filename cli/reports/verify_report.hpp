// The reports of verify: text, JSON and JUnit. Python returns the first two.
#pragma once

#include <boost/json.hpp>

#include <string>

#include "verification/verify.hpp"

namespace axfp::reports {

// `program` is as the user named it, for commands that they can paste.

std::string verify_text(const VerifyResult& result, const std::string& program);
boost::json::object verify_json(const VerifyResult& result, const std::string& program);

/// One test case for each design.
std::string verify_junit(const VerifyResult& result, const std::string& program);

}  // namespace axfp::reports
