// Reads a rectangle of a matrix on the host, whatever its layout and the type of its values.
#pragma once

#include <cstdint>
#include <vector>

#include "tensor/matmul/values.hpp"

namespace axfp::matmul {

/// Choose the rows and the columns, then read. Their positions are worked out once, so that finding
/// an element takes only one addition.
class TileReader {
 public:
  void choose_rows(const Matrix& matrix, std::int64_t batch, std::int64_t first,
                   std::int64_t count) {
    rows_.resize(count);
    for (Position& row : rows_) row = folded(matrix, row_position(matrix, batch, first++));
  }

  void choose_columns(const Matrix& matrix, std::int64_t first, std::int64_t count) {
    columns_.resize(count);
    for (Position& column : columns_) column = folded(matrix, matrix.layout.columns[first++]);
  }

  /// reader_of_row(n) gives a function, which is called with each value of the nth chosen row in
  /// turn.
  template <class ReaderOfRow>
  void read(const Matrix& matrix, const ReaderOfRow& reader_of_row) const {
    const auto read_as = [&]<class Bits>(Bits /*tag*/, auto format) {
      const auto* data = static_cast<const Bits*>(matrix.data);
      for (std::size_t row = 0; row < rows_.size(); ++row) {
        const Position line = rows_[row];
        auto use = reader_of_row(row);
        for (const Position& column : columns_) {
          const Position at = line + column;
          use(is_inside(matrix, at) ? value_of(format(), data[at.offset]) : 0);
        }
      }
    };
    // The commonest types get loops of their own, in which the format is a constant.
    const auto any_format = [type = matrix.type] { return type; };
    if (matrix.type == fp32) return read_as(std::uint32_t{}, [] { return fp32; });
    if (matrix.type == bf16) return read_as(std::uint16_t{}, [] { return bf16; });
    switch (matrix.type.width()) {
      case 8: return read_as(std::uint8_t{}, any_format);
      case 16: return read_as(std::uint16_t{}, any_format);
      case 32: return read_as(std::uint32_t{}, any_format);
      default: return read_as(std::uint64_t{}, [] { return fp64; });
    }
  }

 private:
  std::vector<Position> rows_;
  std::vector<Position> columns_;
};

}  // namespace axfp::matmul
