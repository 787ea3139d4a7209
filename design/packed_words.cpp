#include "design/packed_words.hpp"

#include <algorithm>
#include <cctype>

#include "design/operand_text.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

bool is_bit_pattern(const std::string& text) {
  return has_hex_prefix(text) && text.size() > 2 &&
         std::all_of(text.begin() + 2, text.end(),
                     [](unsigned char c) { return std::isxdigit(c) != 0; });
}

}  // namespace

std::vector<std::uint64_t> parse_packed_operand(const std::string& text, OperandType type,
                                                bool saturates, int lanes, const Context& context) {
  if (lanes == 1) return {parse_operand(text, type, saturates, context)};
  std::vector<std::uint64_t> values(lanes);
  const std::size_t width = type.width();
  if (is_bit_pattern(text)) {
    for (std::size_t bit = 0; bit < 4 * (text.size() - 2); ++bit) {
      const std::uint64_t digit =
          parse_digits(text.substr(text.size() - 1 - bit / 4, 1), 16).value();
      if ((digit >> bit % 4 & 1) == 0) continue;
      if (bit >= lanes * width) {
        throw InputError{"{} is wider than {} lanes of {}", excerpt(text), lanes, to_string(type)};
      }
      values[bit / width] |= std::uint64_t{1} << bit % width;
    }
    return values;
  }
  const std::vector<std::string> items = split(text, ',');
  if (items.size() != 1 && items.size() != values.size()) {
    throw InputError{"'{}' has {} values for {} lanes", excerpt(text), items.size(), lanes};
  }
  if (items.size() == 2 && parse_digits(items[1], 10) && text.find('.') == std::string::npos) {
    context.notice(
        fmt::format("{} is read as a value for each lane; decimals take a point", excerpt(text)));
  }
  for (int lane = 0; lane < lanes; ++lane)
    values[lane] = parse_operand(items[lane % items.size()], type, saturates, context);
  return values;
}

std::string to_hex(OperandType type, std::uint64_t bits) {
  return fmt::format("{:0{}X}", bits, (type.width() + 3) / 4);
}

std::string to_packed_hex(int lane_bits, const std::vector<std::uint64_t>& lanes) {
  const std::size_t bits = lanes.size() * lane_bits;
  std::string text;
  for (std::size_t first = 0; first < bits; first += 4) {
    unsigned digit = 0;
    for (std::size_t bit = first; bit < std::min(first + 4, bits); ++bit) {
      digit |= (lanes[bit / lane_bits] >> bit % lane_bits & 1) << (bit - first);
    }
    text.insert(0, fmt::format("{:X}", digit));
  }
  return text;
}

PackedResult to_packed_hex(Format format, const std::vector<Result>& lanes) {
  std::vector<std::uint64_t> bits;
  std::vector<std::uint64_t> flags;
  for (const Result& lane : lanes) {
    bits.push_back(lane.bits);
    flags.push_back(lane.flags);
  }
  return {to_packed_hex(format.width(), bits), to_packed_hex(5, flags)};
}

}  // namespace axfp
