// What an operand file holds: values, or bit patterns that a design's format gives a meaning to.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "axfp/format.hpp"

namespace axfp::operands {

struct OperandData {
  /// Row after row. One of the two is empty.
  std::vector<double> values;
  std::vector<std::uint64_t> patterns;
  /// 2 for pairs. Anything else has been flattened to 1.
  std::size_t columns = 1;

  /// How many bits the longest pattern spells out, and whether the file says that it has patterns.
  int pattern_width = 0;
  bool is_declared = false;
  /// The items' type, for an array of integers. Those may be values or patterns.
  std::string integer_type;

  /// For text whose values could be bit patterns: the first cell, the number of digits if every
  /// cell is a hex word of one length, the most digits if every cell is a binary word, and whether
  /// every cell is an integer.
  std::string first_cell;
  int hex_digits = 0;
  int binary_digits = 0;
  bool has_only_integers = false;

  std::size_t size() const { return values.size() + patterns.size(); }
  /// Operand k. A value is rounded to the nearest of the format.
  std::uint64_t bits_at(std::size_t k, Format format, bool saturates) const;
};

/// Reads a NumPy array. Throws InputError.
OperandData read_array(std::string_view bytes);

/// Throws InputError if the patterns are not of this format, or if the values could as well be bit
/// patterns of it.
void require_one_reading(const OperandData& data, Format format);

}  // namespace axfp::operands
