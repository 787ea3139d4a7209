#include "analysis/error/operands/other_columns.hpp"

#include <algorithm>
#include <cmath>

namespace axfp::operands {

void ColumnTrend::add(double value) {
  are_whole_ = are_whole_ && value == std::trunc(value);
  if (count_++ == 0) {
    counts_up_ = value == 0 || value == 1;
    least_ = most_ = value;
  } else {
    counts_up_ = counts_up_ && value == last_ + 1;
    has_risen_ = has_risen_ || value > last_;
    has_fallen_ = has_fallen_ || value < last_;
  }
  last_ = value;
  least_ = std::min(least_, value);
  most_ = std::max(most_, value);
  sum_ += value;
}

bool ColumnTrend::is_like_index() const {
  const auto count = static_cast<double>(count_);
  const bool is_sorted = has_risen_ != has_fallen_;
  const bool fills_range = most_ - least_ + 1 == count && sum_ == count * (least_ + most_) / 2;
  return are_whole_ && count_ >= least_rows_of_trend && least_ >= 0 && (is_sorted || fills_range);
}

bool may_be_index(std::size_t column, std::span<const ColumnTrend> columns) {
  return columns[column].is_like_index() &&
         !std::ranges::all_of(columns, &ColumnTrend::has_only_whole_numbers);
}

bool ends_in_products(std::span<const double> values) {
  const std::size_t rows = values.size() / 3;
  std::size_t nonzero = 0;
  std::size_t near = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const double product = values[3 * row] * values[3 * row + 1];
    nonzero += product != 0 ? 1 : 0;
    near += std::abs(values[3 * row + 2] - product) < std::abs(product) / 4 ? 1 : 0;
  }
  return near >= least_rows_of_trend && near * 10 >= nonzero * 9;
}

}  // namespace axfp::operands
