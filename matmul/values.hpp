// Between a matrix's stored values and a design's formats, on host and device.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include "axfp/detail/value.hpp"
#include "matmul/matrix.hpp"

namespace axfp::matmul {

constexpr int scale_at(const std::int32_t* scale) {
  return scale == nullptr ? 0 : std::min(std::max(*scale, -400), 400);
}

constexpr int scale_of(const Matrix& matrix) { return scale_at(matrix.scale); }

constexpr int scale_of(const MatrixProduct& product) {
  return scale_of(product.a) + scale_of(product.b);
}

/// For an exponent from -1022 to 1023.
constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

/// A row's share of its elements' positions. It includes the batch's and the windows'.
constexpr Position row_position(const Matrix& matrix, std::int64_t batch, std::int64_t row) {
  return matrix.layout.batch[batch] + matrix.layout.rows[row] +
         Position{0, {matrix.windows[0].first, matrix.windows[1].first}};
}

constexpr bool is_inside(const Matrix& matrix, const Position& at) {
  const auto within = [&](int side) {
    return static_cast<std::uint32_t>(at.coordinates[side]) <
           static_cast<std::uint32_t>(matrix.windows[side].size);
  };
  return within(0) && within(1);
}

/// Folds the coordinates into the offset, which is then the distance from the matrix's data.
constexpr Position folded(const Matrix& matrix, Position at) {
  at.offset +=
      at.coordinates[0] * matrix.windows[0].stride + at.coordinates[1] * matrix.windows[1].stride;
  return at;
}

constexpr std::uint64_t stored_bits(const Matrix& matrix, const Position& at) {
  if (!is_inside(matrix, at)) return 0;
  const std::int64_t offset = folded(matrix, at).offset;
  switch (matrix.type.width()) {
    case 8: return static_cast<const std::uint8_t*>(matrix.data)[offset];
    case 16: return static_cast<const std::uint16_t*>(matrix.data)[offset];
    case 32: return static_cast<const std::uint32_t*>(matrix.data)[offset];
    default: return static_cast<const std::uint64_t*>(matrix.data)[offset];
  }
}

/// Exact, for fp64 and for any format whose values are normal in it.
constexpr double value_of(Format format, std::uint64_t bits) {
  if (format.fraction_bits == 52) return std::bit_cast<double>(bits);
  if (format.exponent_bits == 8 && format.fraction_bits <= 23) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits) << (23 - format.fraction_bits));
  }
  const std::uint64_t magnitude = bits & format.magnitude_mask();
  double value = std::numeric_limits<double>::infinity();
  if (format.is_nan(bits)) {
    value = std::numeric_limits<double>::quiet_NaN();
  } else if (magnitude <= format.max_finite()) {
    const int field = format.exponent_field(bits);
    const std::uint64_t whole = format.fraction_field(bits) | (field > 0 ? format.min_normal() : 0);
    value = static_cast<double>(static_cast<std::int64_t>(whole)) *
            power_of_two(std::max(field, 1) - format.bias() - format.fraction_bits);
  }
  return format.sign(bits) ? -value : value;
}

/// A value times 2^scale, rounded to another format as `eval` rounds it.
constexpr std::uint32_t converted(Format from, std::uint64_t bits, int scale, Format to) {
  // The model's reading of a subnormal does not work on a device. As a double, any value that a
  // scale can bring into range is normal.
  detail::Value value = detail::read(Format{11, 52}, {Rounding::nearest, Denormals::ftz},
                                     std::bit_cast<std::uint64_t>(value_of(from, bits)));
  value.exponent += scale;
  return static_cast<std::uint32_t>(
      detail::round(to, {Rounding::nearest, Denormals::allow}, value).bits);
}

constexpr std::uint32_t operand_bits(const Matrix& matrix, const Position& at, Format format) {
  return converted(matrix.type, stored_bits(matrix, at), scale_of(matrix), format);
}

constexpr std::uint32_t first_addend(const MatrixProduct& product, std::int64_t batch,
                                     std::int64_t row, std::int64_t column, Format format) {
  const Matrix& c = product.c;
  if (c.data == nullptr) return 0;
  const Position at = row_position(c, batch, row) + c.layout.columns[column];
  return converted(c.type, stored_bits(c, at), scale_of(product), format);
}

/// The last d of a chain, as it is stored.
constexpr float result_value(Format format, std::uint64_t bits, int scale) {
  return std::bit_cast<float>(converted(format, bits, -scale, Format{8, 23}));
}

}  // namespace axfp::matmul
