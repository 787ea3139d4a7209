// Serialises JSON so that any reader accepts it.
#pragma once

#include <boost/json/value.hpp>
#include <string>

namespace axfp {

/// The value on one line. Use this in place of boost::json::serialize, which passes on invalid
/// UTF-8, as in some file names, and numbers that are not finite. Here the invalid bytes are
/// escaped, and those numbers become null.
std::string json_text(const boost::json::value& value);

}  // namespace axfp
