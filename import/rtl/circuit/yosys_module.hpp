// Reading the cells, parameters and attributes in Yosys's write_json.
#pragma once

#include <boost/json/value.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace axfp::frontend {

/// Parses the JSON of Yosys or slang. Its strings may hold the user's bytes in any encoding.
boost::json::value parse_tool_json(std::string_view text);

/// A cell in Yosys's write_json.
struct YosysCell {
  std::string_view name;
  const boost::json::value* json;

  std::string_view type() const { return json->at("type").as_string(); }
  /// Net numbers, and "0", "1", "x" and "z". Empty if it has no such port.
  const boost::json::array& port(std::string_view port_name) const;
  /// Binary, from the top bit down. Empty if it has no such parameter.
  std::string_view digits(std::string_view parameter) const;
  std::uint64_t number(std::string_view parameter) const;
  /// '0', '1' or 'x', counting from the lowest bit.
  char digit(std::string_view parameter, std::size_t place) const;
};

/// An attribute of a cell or a net, or an empty text if it lacks that one.
std::string_view attribute_of(const boost::json::value& item, std::string_view name);

/// "rtl/add.v:7" for a cell or a net, if Yosys knows.
std::string source_of(const boost::json::value& item);

}  // namespace axfp::frontend
