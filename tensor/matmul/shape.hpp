// A product's sizes, and cutting it into blocks that fit a budget of memory.
#pragma once

#include <cstdint>

#include "tensor/matmul/matrix.hpp"

namespace axfp::matmul {

struct Shape {
  std::int64_t batch = 0;
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  /// The length of k.
  std::int64_t depth = 0;

  constexpr std::int64_t elements() const { return batch * rows * columns; }
};

constexpr std::int64_t divide_up(std::int64_t count, std::int64_t unit) {
  return (count + unit - 1) / unit;
}

constexpr std::int64_t round_up(std::int64_t count, std::int64_t unit) {
  return divide_up(count, unit) * unit;
}

/// Throws InputError unless the parts fit together.
void validate(const MatrixProduct& product);

Shape shape_of(const MatrixProduct& product);

/// Of all matrices of the batch together.
constexpr std::int64_t row_count(const Matrix& matrix) {
  return matrix.layout.batch.size() * matrix.layout.rows.size();
}

Matrix transposed(Matrix matrix);
/// The same result from b's transpose times a's. Only the core can tell the difference.
MatrixProduct transposed(const MatrixProduct& product);

/// The offsets from the lowest that a matrix reaches to the highest. The count is 0 if it is empty.
struct Reach {
  std::int64_t lowest = 0;
  std::int64_t count = 0;
};

Reach reach_of(const Matrix& matrix);

/// What a product may allocate: under twice the size of its operands and result, or else 1 MiB.
std::int64_t scratch_budget(const MatrixProduct& product);

/// Some of the result's elements, over all of k.
struct Block {
  Shape first;
  Shape size;
};

class Blocking {
 public:
  /// Blocks are multiples of `unit`, at most `most`, and at least `wanted` in number if they can
  /// be. The words of a block's sums, and of its operands for size().depth steps, fit `bytes`.
  Blocking(const Shape& whole, const Shape& unit, const Shape& most, std::int64_t bytes,
           std::int64_t wanted = 1);

  const Shape& size() const { return size_; }
  std::int64_t count() const;
  /// Those at the edges are smaller.
  Block operator[](std::int64_t number) const;

 private:
  Shape whole_;
  Shape size_;
};

}  // namespace axfp::matmul
