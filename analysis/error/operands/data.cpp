#include "analysis/error/operands/data.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "analysis/error/operands/other_columns.hpp"
#include "design/population.hpp"
#include "luts/npy.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::operands {
namespace {

/// Whether integers are spread as the bit patterns of real data are. Those of 16 bits or more are
/// nearly all large, since few numbers have an exponent field near zero. Narrower ones can't be
/// told from quantised values.
template <class Integers>
bool are_spread_like_patterns(const Integers& integers, int width) {
  const double limit = std::ldexp(1, width);
  std::size_t large = 0;
  std::size_t small = 0;
  for (const auto integer : integers) {
    const auto value = static_cast<double>(integer);
    if (value >= limit || value < -limit / 2) return false;
    if (value != 0) ++(std::abs(value) >= limit / 16 ? large : small);
  }
  return width >= 16 && large > 9 * small;
}

void require_patterns_fit(const OperandData& data, Format format) {
  const int width = format.width();
  if (!data.integer_type.empty() &&
      (data.pattern_width != width || !are_spread_like_patterns(data.patterns, width))) {
    throw InputError{
        "an array of '{}' may hold values or bit patterns. Save values as float16, float32 or "
        "float64, and bit patterns of {} as x.view('V{}')",
        data.integer_type, to_string(format), std::bit_ceil((width + 7U) / 8)};
  }
  const std::uint64_t largest = std::ranges::max(data.patterns);
  if (largest > format.mask()) {
    throw InputError{
        "its bit pattern 0x{:X} does not fit the {} bits of {}: give the --format "
        "that it was saved in, and one operand in each word",
        largest, width, to_string(format)};
  }
  if (data.pattern_width < width || (!data.is_declared && data.pattern_width >= width + 4)) {
    throw InputError{
        "it reads as bit patterns of {} bits, but {} has {}. Give the --format that "
        "they were saved in, or write values with a decimal point",
        data.pattern_width, to_string(format), width};
  }
}

void require_sure_values(const OperandData& data, Format format) {
  const int width = format.width();
  const char* base = nullptr;
  if (data.has_only_integers && are_spread_like_patterns(data.values, width)) base = "decimal";
  if (data.hex_digits > 1 && data.hex_digits == (width + 3) / 4) base = "hex";
  if (data.binary_digits >= std::max(4, width - 2) && data.binary_digits <= width) base = "binary";
  if (base == nullptr) return;
  throw InputError{
      "'{}' and the cells after it may be values, or bit patterns of {} in {}. Write a value as "
      "4000.0, or bit patterns in hex after 0x",
      excerpt(data.first_cell), to_string(format), base};
}

/// An array has no header that could say what its columns hold.
void require_only_operands(const std::vector<double>& values, std::size_t columns) {
  if (columns < 2 || values.size() / columns < least_rows_of_trend) return;
  std::vector<ColumnTrend> trends(columns);
  for (std::size_t k = 0; k < columns; ++k) {
    for (std::size_t at = k; at < values.size() && trends[k].has_only_whole_numbers();
         at += columns)
      trends[k].add(values[at]);
  }
  const auto refuse = [](std::size_t column, const char* what) {
    throw InputError{
        "the array's column {} may hold {}. Remove it, or if it holds operands, save text with the "
        "header 'a,b' for pairs, or a flat array for a pool",
        column + 1, what};
  };
  for (std::size_t k = 0; k < columns; ++k) {
    if (may_be_index(k, trends)) refuse(k, "row numbers");
  }
  if (columns == 3 && ends_in_products(values)) refuse(2, "results");
}

}  // namespace

std::uint64_t OperandData::bits_at(std::size_t k, Format format, bool saturates) const {
  return patterns.empty() ? nearest_value(format, values[k], saturates) : patterns[k];
}

OperandData read_array(std::string_view bytes) {
  OperandData data;
  std::vector<std::uint64_t> shape;
  if (std::optional<RawArray> raw = parse_raw_npy(bytes); !raw) {
    NumberTable table = parse_npy(bytes);
    data.values = std::move(table.values);
    shape = table.shape;
  } else {
    shape = raw->shape;
    data.patterns = std::move(raw->items);
    data.pattern_width = raw->item_bits;
    data.is_declared = true;
    if (raw->is_integer) data.integer_type = raw->type;
  }
  if (shape.size() == 2) require_only_operands(data.values, shape[1]);
  data.columns = shape.size() == 2 && shape[1] == 2 ? 2 : 1;
  return data;
}

void require_one_reading(const OperandData& data, Format format) {
  if (data.patterns.empty()) return require_sure_values(data, format);
  require_patterns_fit(data, format);
}

}  // namespace axfp::operands
