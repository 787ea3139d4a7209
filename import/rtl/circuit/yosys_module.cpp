#include "import/rtl/circuit/yosys_module.hpp"

#include <boost/json/parse.hpp>

namespace axfp::frontend {

boost::json::value parse_tool_json(std::string_view text) {
  boost::json::parse_options options;
  options.max_depth = 10'000;
  options.allow_invalid_utf8 = true;
  return boost::json::parse(text, {}, options);
}

const boost::json::array& YosysCell::port(std::string_view port_name) const {
  static const boost::json::array none;
  const boost::json::value* nets = json->at("connections").as_object().if_contains(port_name);
  return nets != nullptr ? nets->as_array() : none;
}

std::string_view YosysCell::digits(std::string_view parameter) const {
  const boost::json::value* value = json->at("parameters").as_object().if_contains(parameter);
  return value != nullptr ? std::string_view{value->as_string()} : "";
}

std::uint64_t YosysCell::number(std::string_view parameter) const {
  std::uint64_t value = 0;
  for (const char bit : digits(parameter)) value = value << 1 | int{bit == '1'};
  return value;
}

char YosysCell::digit(std::string_view parameter, std::size_t place) const {
  const std::string_view all = digits(parameter);
  const char found = place < all.size() ? all[all.size() - 1 - place] : 'x';
  return found == '0' || found == '1' ? found : 'x';
}

std::string_view attribute_of(const boost::json::value& item, std::string_view name) {
  const boost::json::value* value = item.at("attributes").as_object().if_contains(name);
  return value != nullptr ? std::string_view{value->as_string()} : "";
}

std::string source_of(const boost::json::value& item) {
  const std::string_view text = attribute_of(item, "src");
  return std::string{text.substr(0, text.find_first_of(".|", text.find(':')))};
}

}  // namespace axfp::frontend
