#include "tensor/matmul/convolution.hpp"

#include <algorithm>
#include <numeric>

#include "support/error.hpp"
#include "tensor/matmul/shape.hpp"

namespace axfp {
namespace {

using TensorShape = std::array<std::int64_t, 4>;

/// The limit on an image's side, which keeps a Position's 32-bit coordinates from overflowing.
constexpr std::int64_t most_pixels = 1 << 28;

std::string text_of(const TensorShape& shape) {
  return fmt::format("{} x {} x {} x {}", shape[0], shape[1], shape[2], shape[3]);
}

void require_convolution(const Convolution& convolution, const TensorShape& input,
                         const TensorShape& filters, const TensorShape& output) {
  const auto& [stride, padding, dilation, groups] = convolution;
  if (std::min({stride[0], stride[1], dilation[0], dilation[1], groups}) < 1 ||
      std::min(padding[0], padding[1]) < 0) {
    throw InputError{
        "a convolution's stride, dilation and groups start at 1, and its padding at 0"};
  }
  if (input[1] != filters[1] * groups || filters[0] % groups != 0 || output[0] != input[0] ||
      output[1] != filters[0]) {
    throw InputError{"filters of {} in {} group(s) don't take an input of {} to an output of {}",
                     text_of(filters), groups, text_of(input), text_of(output)};
  }
  for (const int side : {0, 1}) {
    const std::int64_t swept = output[2 + side] * stride[side] + filters[2 + side] * dilation[side];
    if (std::max(input[2 + side] + padding[side], swept) > most_pixels)
      throw InputError{"an image can be at most {} pixels high or wide", most_pixels};
  }
}

template <class Pointer>
Dimension dimension_of(const Tensor<Pointer>& tensor, int number) {
  return {tensor.shape[number], tensor.strides[number]};
}

/// Splits a dimension of channels in two: the group, and the channel within it.
template <class Pointer>
std::array<Dimension, 2> grouped(const Tensor<Pointer>& tensor, int number, int groups) {
  const auto [channels, stride, moves] = dimension_of(tensor, number);
  return {{{groups, channels / groups * stride}, {channels / groups, stride}}};
}

/// A row for each pixel of each image, and a column for each channel of a group.
template <class Pointer>
MatrixLayout pixels_by_channels(const Tensor<Pointer>& images, int groups) {
  const auto [group, channel] = grouped(images, 1, groups);
  return {{group},
          {dimension_of(images, 0), dimension_of(images, 2), dimension_of(images, 3)},
          {channel}};
}

/// A row for each entry of a filter, and a column for each filter of a group.
template <class Pointer>
MatrixLayout entries_by_filters(const Tensor<Pointer>& filters, int groups) {
  const auto [group, filter] = grouped(filters, 0, groups);
  return {{group},
          {dimension_of(filters, 1), dimension_of(filters, 2), dimension_of(filters, 3)},
          {filter}};
}

Matrix matrix_of(const InputTensor& tensor, const MatrixLayout& layout) {
  return {.data = tensor.data, .type = tensor.type, .layout = layout};
}

/// Along one side, the filter's entry t meets the image at first + pixel * stride + t * dilation.
struct Slide {
  std::int64_t pixels;
  std::int64_t entries;
  int first;
  int stride;
  int dilation;
};

/// The im2col matrix, as a view: a row for each position of the filter, and a column for each of
/// its entries. It is the transpose of what PyTorch's `unfold` gives.
Matrix unfolded(const InputTensor& images, int groups, const Slide& down, const Slide& across) {
  const auto [group, channel] = grouped(images, 1, groups);
  Matrix matrix = matrix_of(images, {{group},
                                     {dimension_of(images, 0),
                                      {down.pixels, 0, {down.stride, 0}},
                                      {across.pixels, 0, {0, across.stride}}},
                                     {channel,
                                      {down.entries, 0, {down.dilation, 0}},
                                      {across.entries, 0, {0, across.dilation}}}});
  matrix.windows = {
      {{static_cast<std::int32_t>(images.shape[2]), down.first, images.strides[2]},
       {static_cast<std::int32_t>(images.shape[3]), across.first, images.strides[3]}}};
  return matrix;
}

Matrix unfolded(const Convolution& convolution, const InputTensor& input,
                const TensorShape& filters, const TensorShape& output) {
  const auto slide = [&](int side) {
    return Slide{output[2 + side], filters[2 + side], -convolution.padding[side],
                 convolution.stride[side], convolution.dilation[side]};
  };
  return unfolded(input, convolution.groups, slide(0), slide(1));
}

/// Along one side, input pixels a stride apart meet the same filter entries. For them the gradient
/// is a convolution of the output's gradient with those entries.
struct Phase {
  int first_pixel;
  int first_entry;
  int entry_step;
  Slide slide;
};

std::vector<Phase> phases_of(const Convolution& convolution, int side, std::int64_t pixels,
                             std::int64_t entries) {
  const int stride = convolution.stride[side];
  const int dilation = convolution.dilation[side];
  const int common = std::gcd(stride, dilation);
  std::vector<Phase> phases;
  for (int pixel = 0; pixel < stride && pixel < pixels; ++pixel) {
    const auto origin = [&](int entry) {
      return pixel + convolution.padding[side] - entry * dilation;
    };
    int entry = 0;
    while (entry < entries && origin(entry) % stride != 0) ++entry;
    phases.push_back({pixel,
                      entry < entries ? entry : 0,
                      stride / common,
                      {matmul::divide_up(pixels - pixel, stride),
                       matmul::divide_up(entries - entry, stride / common), origin(entry) / stride,
                       1, -dilation / common}});
  }
  return phases;
}

}  // namespace

MatrixProduct Convolution::forward(const InputTensor& input, const InputTensor& filters,
                                   const InputTensor& bias, const ResultTensor& output) const {
  require_convolution(*this, input.shape, filters.shape, output.shape);
  if (bias.data != nullptr && bias.shape != TensorShape{1, output.shape[1], 1, 1}) {
    throw InputError{"the bias is {}, but should be 1 x {} x 1 x 1", text_of(bias.shape),
                     output.shape[1]};
  }
  const InputTensor everywhere{bias.data, output.shape, {0, bias.strides[1], 0, 0}, bias.type};
  return {unfolded(*this, input, filters.shape, output.shape),
          matrix_of(filters, entries_by_filters(filters, groups)),
          matrix_of(everywhere, pixels_by_channels(everywhere, groups)), output.data,
          pixels_by_channels(output, groups)};
}

std::vector<MatrixProduct> Convolution::input_gradient(const InputTensor& output_gradient,
                                                       const InputTensor& filters,
                                                       const ResultTensor& gradient) const {
  require_convolution(*this, gradient.shape, filters.shape, output_gradient.shape);
  const auto [group, filter] = grouped(filters, 0, groups);
  std::vector<MatrixProduct> products;
  for (const Phase& down : phases_of(*this, 0, gradient.shape[2], filters.shape[2])) {
    for (const Phase& across : phases_of(*this, 1, gradient.shape[3], filters.shape[3])) {
      Matrix entries =
          matrix_of(filters, {{group},
                              {filter,
                               {down.slide.entries, down.entry_step * filters.strides[2]},
                               {across.slide.entries, across.entry_step * filters.strides[3]}},
                              {dimension_of(filters, 1)}});
      entries.data =
          static_cast<const std::byte*>(filters.data) +
          (down.first_entry * filters.strides[2] + across.first_entry * filters.strides[3]) *
              (filters.type.width() / 8);

      ResultTensor pixels = gradient;
      pixels.data +=
          down.first_pixel * gradient.strides[2] + across.first_pixel * gradient.strides[3];
      pixels.shape[2] = down.slide.pixels;
      pixels.shape[3] = across.slide.pixels;
      pixels.strides[2] *= stride[0];
      pixels.strides[3] *= stride[1];
      products.push_back({unfolded(output_gradient, groups, down.slide, across.slide),
                          entries,
                          {},
                          pixels.data,
                          pixels_by_channels(pixels, groups)});
    }
  }
  return products;
}

MatrixProduct Convolution::filter_gradient(const InputTensor& input,
                                           const InputTensor& output_gradient,
                                           const ResultTensor& gradient) const {
  require_convolution(*this, input.shape, gradient.shape, output_gradient.shape);
  return {matmul::transposed(unfolded(*this, input, gradient.shape, output_gradient.shape)),
          matrix_of(output_gradient, pixels_by_channels(output_gradient, groups)),
          {},
          gradient.data,
          entries_by_filters(gradient, groups)};
}

}  // namespace axfp
