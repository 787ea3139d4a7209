#include "import/loader/port_slice.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/erase.hpp>
#include <boost/multiprecision/cpp_int.hpp>

#include <algorithm>
#include <regex>

#include "support/error.hpp"

namespace axfp {
namespace {

int offset_of(int index, const RtlPort& port) {
  return port.left >= port.right ? index - port.right : port.right - index;
}

int index_at(int offset, const RtlPort& port) {
  return port.left >= port.right ? port.right + offset : port.right - offset;
}

}  // namespace

PortSlice parse_slice(const std::string& text, const std::vector<RtlPort>& ports) {
  const auto find = [&](const std::string& name) {
    return std::ranges::find(ports, name, &RtlPort::name);
  };
  // An escaped name may itself end in brackets.
  if (const auto whole = find(text); whole != ports.end())
    return {static_cast<std::size_t>(whole - ports.begin()), 0, whole->width};

  static const std::regex form{R"((.{1,1024})\[(-?\d{1,6})(?::(-?\d{1,6}))?\])"};
  std::smatch parts;
  const auto port = std::regex_match(text, parts, form) ? find(parts[1]) : ports.end();
  if (port == ports.end()) throw InputError{"there is no port '{}'", excerpt(text)};
  const int high = offset_of(std::stoi(parts[2]), *port);
  const int low = parts[3].matched ? offset_of(std::stoi(parts[3]), *port) : high;
  if (low < 0 || high < low || high >= port->width) {
    throw InputError{"{} is no slice of {}[{}:{}]", excerpt(text), port->name, port->left,
                     port->right};
  }
  return {static_cast<std::size_t>(port - ports.begin()), low, high - low + 1};
}

std::string to_string(const PortSlice& slice, const std::vector<RtlPort>& ports) {
  const RtlPort& port = ports[slice.port];
  if (slice.width == port.width) return port.name;
  if (slice.width == 1) return fmt::format("{}[{}]", port.name, index_at(slice.low, port));
  return fmt::format("{}[{}:{}]", port.name, index_at(slice.low + slice.width - 1, port),
                     index_at(slice.low, port));
}

std::string tie_expression(const std::string& value, int width) {
  static const std::regex constant{R"([A-Za-z_]\w{0,255}::[A-Za-z_]\w{0,255}|'[01])"};
  if (std::regex_match(value, constant)) return value;

  static const std::regex literal{
      R"((-)?(?:(?:\d{0,6}'s?([bodh])|0(x))([0-9a-f]{1,1024})|(\d{1,1024})))"};
  const std::string text = lower_case(boost::erase_all_copy(value, "_"));
  std::smatch parts;
  if (!std::regex_match(text, parts, literal)) {
    throw InputError{"'{}' is no constant, such as 2, 0x1F, 3'b010 or pkg::NAME", excerpt(value)};
  }
  const int base = parts[2] == "b"                       ? 2
                   : parts[2] == "o"                     ? 8
                   : parts[2] == "h" || parts[3].matched ? 16
                                                         : 10;
  boost::multiprecision::cpp_int number;
  for (const char digit : parts[4].str() + parts[5].str()) {
    const auto worth = parse_digits({&digit, 1}, base);
    if (!worth) throw InputError{"'{}' has a digit that its base lacks", excerpt(value)};
    number = number * base + *worth;
  }
  const bool is_negative = parts[1].matched && number != 0;
  if (is_negative ? (number - 1) >> (width - 1) != 0 : number >> width != 0) {
    throw InputError{"{} does not fit {}", excerpt(value), counted(width, "bit")};
  }
  return fmt::format("{}{}'d{}", is_negative ? "-" : "", width, number.str());
}

}  // namespace axfp
