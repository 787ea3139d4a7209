// Tells by its numbers whether a column of a table may hold something other than operands: the
// rows' numbers, or results. It serves text and arrays alike.
#pragma once

#include <cstdint>
#include <span>

namespace axfp::operands {

/// How the numbers of one column run, from its top down.
class ColumnTrend {
 public:
  void add(double value);

  /// Once this is false, no further number changes any answer.
  bool has_only_whole_numbers() const { return are_whole_; }
  /// Each is the one above plus 1, from 0 or 1.
  bool counts_up() const { return are_whole_ && counts_up_; }
  /// Whole numbers that are sorted, or are all those of a range in some order, as the index of a
  /// table is after it was filtered or shuffled.
  bool is_like_index() const;

 private:
  std::uint64_t count_ = 0;
  bool are_whole_ = true;
  bool counts_up_ = true;
  bool has_risen_ = false;
  bool has_fallen_ = false;
  double last_ = 0;
  double least_ = 0;
  double most_ = 0;
  double sum_ = 0;
};

/// Fewer rows than this show no trend: they are more likely operands that someone typed.
inline constexpr std::uint64_t least_rows_of_trend = 5;

/// Whether a column is like an index, beside another that holds more than whole numbers.
bool may_be_index(std::size_t column, std::span<const ColumnTrend> columns);

/// For a table of three columns, row after row: whether the third is mostly near the product of the
/// other two, as the results of an approximate multiplier are.
bool ends_in_products(std::span<const double> values);

}  // namespace axfp::operands
