// Fields of a record or a journal. Every fault is a std::exception, which the caller words.
#pragma once

#include <boost/json/value.hpp>
#include <string>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {

inline const boost::json::value& field_of(const boost::json::value& object, const char* key) {
  const boost::json::value* field =
      object.is_object() ? object.get_object().if_contains(key) : nullptr;
  if (field == nullptr) throw InputError{"it has no \"{}\"", key};
  return *field;
}

inline std::string text_of(const boost::json::value& object, const char* key) {
  if (const auto* text = field_of(object, key).if_string()) return std::string{*text};
  throw InputError{"its \"{}\" is not a string", key};
}

inline std::uint64_t number_of(const boost::json::value& object, const char* key) {
  boost::json::error_code error;
  const auto number = field_of(object, key).to_number<std::uint64_t>(error);
  if (error) throw InputError{"its \"{}\" is not a whole number", key};
  return number;
}

inline std::uint64_t digest_from(const boost::json::value& value) {
  const auto* text = value.if_string();
  if (text != nullptr && text->size() == 16) {
    if (const auto digest = parse_digits(*text, 16)) return *digest;
  }
  throw InputError{"a digest is not 16 hex digits"};
}

inline void require_schema(const boost::json::value& object, std::string_view schema,
                           std::uint64_t version) {
  if (text_of(object, "schema") != schema) throw InputError{"its schema is not {}", schema};
  if (const std::uint64_t found = number_of(object, "version"); found != version) {
    throw InputError{"its version is {}, and this axfp reads {}", found, version};
  }
}

}  // namespace axfp
