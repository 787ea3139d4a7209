// The common syntaxes of an option's value: text, paths, numbers, names and lists. option.hpp says
// what a syntax must have.
#pragma once

#include <climits>
#include <cstdint>
#include <filesystem>
#include <string>
#include <type_traits>
#include <vector>

#include "support/option.hpp"

namespace axfp {

struct AnyText {
  using Value = std::string;
  static Value parse(const AnyOption& /*option*/, const std::string& text) { return text; }
  static std::string write(const Value& text) { return text; }
};

struct AnyPath {
  using Value = std::filesystem::path;
  static Value parse(const AnyOption& /*option*/, const std::string& text) { return text; }
  static std::string write(const Value& path) { return path.string(); }
};

/// A file or a folder that a design is read from. In a plan or a vector file, a relative path
/// starts from that file's folder.
struct InputPath : AnyPath {};

/// Parses a decimal number, or a hexadecimal one after 0x. Throws InputError if it is malformed or
/// out of range.
std::uint64_t parse_count(const AnyOption& option, const std::string& text, std::uint64_t lowest,
                          std::uint64_t highest);

template <std::uint64_t lowest = 0, std::uint64_t highest = UINT64_MAX>
struct Count {
  using Value = std::uint64_t;
  static Value parse(const AnyOption& option, const std::string& text) {
    return parse_count(option, text, lowest, highest);
  }
  static std::string write(Value value) { return std::to_string(value); }
};

/// A count that fits an int.
template <int lowest, int highest = INT_MAX>
struct SmallCount {
  static_assert(lowest >= 0);
  using Value = int;
  static Value parse(const AnyOption& option, const std::string& text) {
    return static_cast<int>(parse_count(option, text, lowest, highest));
  }
  static std::string write(Value value) { return std::to_string(value); }
};

/// Throws InputError if the option's value is above `limit`. This is for limits that depend on
/// other options.
template <int lowest, int highest>
void require_at_most(const Option<SmallCount<lowest, highest>>& option, int limit) {
  if (option) parse_count(option, option.text(), lowest, limit);
}

[[noreturn]] void refuse_choice(const AnyOption& option, const std::string& text,
                                const Words& names);

/// One of these enumerators, spelt as its to_string() has it.
template <auto... choices>
struct OneOf {
  using Value = std::common_type_t<decltype(choices)...>;
  static Value parse(const AnyOption& option, const std::string& text) {
    for (const Value choice : {choices...}) {
      if (text == to_string(choice)) return choice;
    }
    refuse_choice(option, text, {write(choices)...});
  }
  static std::string write(Value value) { return std::string{to_string(value)}; }
};

/// A value that has a parser of its own, such as parse_format(), and a to_string().
template <auto parser>
struct ParsedBy {
  using Value = decltype(parser(std::string_view{}));
  static Value parse(const AnyOption& /*option*/, const std::string& text) { return parser(text); }
  static std::string write(const Value& value) { return std::string{to_string(value)}; }
};

/// "a,b,c" as one value.
template <class Item>
struct CommaSeparated {
  using Value = std::vector<typename Item::Value>;
  static Value parse(const AnyOption& option, const std::string& text) {
    Value items;
    for (const std::string& item : split(text, ',')) items.push_back(Item::parse(option, item));
    return items;
  }
  static std::string write(const Value& items) {
    std::string text;
    for (const auto& item : items) text.append(text.empty() ? "" : ",").append(Item::write(item));
    return text;
  }
};

}  // namespace axfp
