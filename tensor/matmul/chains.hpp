// The definition of a matrix product: each element as a chain of an engine's dot operations.
#pragma once

#include <span>

#include "import/loader/pool.hpp"
#include "tensor/matmul/matmul.hpp"
#include "tensor/matmul/tasks.hpp"
#include "tensor/matmul/values.hpp"

namespace axfp::matmul {

struct MatrixElement {
  std::int64_t batch = 0;
  std::int64_t row = 0;
  std::int64_t column = 0;
};

class Chains {
 public:
  Chains(const Design& design, Mode mode, EngineKind engine, const Context& context);

  /// How many chains an engine should take side by side.
  std::int64_t width() const { return width_; }

  /// Writes these elements of the product's result.
  void compute(const MatrixProduct& product, std::span<const MatrixElement> elements,
               const Checkpoint& checkpoint);

 private:
  ValueFormats formats_;
  int terms_;
  Mode mode_;
  /// Only the golden reference is trusted to keep a NaN.
  bool stops_at_nan_;
  std::int64_t width_;
  Pool<Engine> engines_;
};

}  // namespace axfp::matmul
