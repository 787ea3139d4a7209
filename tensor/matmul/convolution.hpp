// Expresses convolutions and their gradients as matrix products. No tensor is copied: a Matrix's
// windows describe the sliding filter.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tensor/matmul/matrix.hpp"

namespace axfp {

/// Images are (image, channel, row, column), and filters (output channel, input channel of its
/// group, row, column). A one-dimensional convolution has one row.
template <class Pointer>
struct Tensor {
  Pointer data = nullptr;
  std::array<std::int64_t, 4> shape{};
  /// Counted in elements, not bytes.
  std::array<std::int64_t, 4> strides{};
  /// How values are stored, as in Matrix::type. A result is always fp32.
  Format type = fp32;
};

using InputTensor = Tensor<const void*>;
using ResultTensor = Tensor<float*>;

/// A convolution's geometry. Each pair is (vertical, horizontal). The functions throw
/// std::invalid_argument, with the cause, if the shapes don't agree.
struct Convolution {
  std::array<int, 2> stride{1, 1};
  /// Zeros above and to the left. The output's shape decides how many follow the image.
  std::array<int, 2> padding{};
  std::array<int, 2> dilation{1, 1};
  int groups = 1;

  /// a is the input, and k runs over channel, row, column. `bias` has the shape (1, channels, 1,
  /// 1), or no data.
  MatrixProduct forward(const InputTensor& input, const InputTensor& filters,
                        const InputTensor& bias, const ResultTensor& output) const;

  /// a is the output's gradient, and k runs over output channel, row and column of the filter
  /// entries whose stride lands on the pixel. Together the products write every element once.
  std::vector<MatrixProduct> input_gradient(const InputTensor& output_gradient,
                                            const InputTensor& filters,
                                            const ResultTensor& gradient) const;

  /// a is the input, and k runs over image, row and column of the output.
  MatrixProduct filter_gradient(const InputTensor& input, const InputTensor& output_gradient,
                                const ResultTensor& gradient) const;
};

}  // namespace axfp
