// The reports of digest and error: text and JSON.
#pragma once

#include <boost/json.hpp>

#include <string>

#include "analysis/error/digest.hpp"
#include "analysis/error/error.hpp"

namespace axfp::reports {

std::string digest_text(const Design& design, const DigestResult& result);
boost::json::object digest_json(const Design& design, const DigestResult& result);

std::string error_text(const Design& design, Mode mode, const ErrorResult& result);
boost::json::object error_json(const Design& design, Mode mode, const ErrorResult& result);

}  // namespace axfp::reports
