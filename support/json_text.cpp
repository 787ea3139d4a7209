#include "support/json_text.hpp"

#include <boost/json/serialize.hpp>
#include <cmath>

#include "support/unicode.hpp"

namespace axfp {
namespace {

boost::json::value made_valid(const boost::json::value& value) {
  if (const auto* text = value.if_string()) return boost::json::string{valid_utf8(*text)};
  if (value.is_double() && !std::isfinite(value.get_double())) return nullptr;
  if (const auto* items = value.if_array()) {
    boost::json::array valid;
    for (const boost::json::value& item : *items) valid.push_back(made_valid(item));
    return valid;
  }
  if (const auto* members = value.if_object()) {
    boost::json::object valid;
    for (const auto& [key, member] : *members) valid[valid_utf8(key)] = made_valid(member);
    return valid;
  }
  return value;
}

}  // namespace

std::string json_text(const boost::json::value& value) {
  return boost::json::serialize(made_valid(value));
}

}  // namespace axfp
