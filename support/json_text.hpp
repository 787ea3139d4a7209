#pragma once

#include <boost/json/value.hpp>
#include <string>

namespace axfp {

/// JSON that any reader takes, on one line. Use it in place of boost::json::serialize, which passes
/// on a file name that is not UTF-8, and numbers that are not finite. Here those become null.
std::string json_text(const boost::json::value& value);

}  // namespace axfp
