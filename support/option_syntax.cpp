#include "support/option_syntax.hpp"

#include "support/error.hpp"

namespace axfp {

std::uint64_t parse_count(const AnyOption& option, const std::string& text, std::uint64_t lowest,
                          std::uint64_t highest) {
  const auto value = parse_number(text);
  if (!value) {
    throw InputError{"{} takes a whole number below 2^64, in decimal or as 0x..., not '{}'",
                     option.flag(), excerpt(text)};
  }
  if (*value < lowest || *value > highest) {
    throw InputError{"{} {} is out of range: {} {}", option.flag(), text, lowest,
                     highest == UINT64_MAX ? "or more" : fmt::format("to {}", highest)};
  }
  return *value;
}

void refuse_choice(const AnyOption& option, const std::string& text, const Words& names) {
  throw InputError{"unknown {} '{}': use {}", option.flag(), excerpt(text), alternatives(names)};
}

}  // namespace axfp
