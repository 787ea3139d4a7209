#include "design/operation.hpp"

#include <utility>

namespace axfp {

Operation OperationSpan::operator[](std::size_t row) const {
  Operation operation{{}, modes[row]};
  for (int number = 0; number < columns; ++number)
    operation.operands.push_back(column(number)[row]);
  return operation;
}

void Operations::reset(int columns, std::size_t count) {
  columns_ = columns;
  stride_ = std::max(stride_, count);
  operands_.resize(stride_ * columns);
  modes_.resize(count);
}

void Operations::push_back(std::span<const std::uint64_t> operands, Mode mode) {
  if (empty()) reset(static_cast<int>(operands.size()), 0);
  if (size() == stride_) {
    Operations larger{columns_, 2 * size() + 1};
    for (int number = 0; number < columns_; ++number) {
      std::copy_n(column(number), size(), larger.column(number));
    }
    operands_ = std::move(larger.operands_);
    stride_ = larger.stride_;
  }
  for (int number = 0; number < columns_; ++number) column(number)[size()] = operands[number];
  modes_.push_back(mode);
}

Operations gather(OperationSpan from, std::span<const std::size_t> rows) {
  Operations to{from.columns, rows.size()};
  for (std::size_t k = 0; k < rows.size(); ++k) {
    for (int number = 0; number < from.columns; ++number) {
      to.column(number)[k] = from.column(number)[rows[k]];
    }
    to.modes()[k] = from.modes[rows[k]];
  }
  return to;
}

}  // namespace axfp
