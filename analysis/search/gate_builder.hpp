// Adders out of two-input gates, for the cores that a search starts from.
#pragma once

#include <array>
#include <vector>

#include "luts/gate_core.hpp"

namespace axfp::search {

/// Columns of bits that are to be added, for a sum in Q3.14. Column 0 is the lowest.
struct BitHeap {
  static constexpr int width = GateCore::value_bits + 1;
  /// The column whose weight is 1.
  static constexpr int units = GateCore::value_bits - 2;

  std::array<frontend::Bits, width> columns;
  /// Modulo 2^width.
  std::int32_t constant = 0;

  /// Its weight is 2^-place.
  void add(int place, frontend::Literal bit) {
    if (bit != frontend::low) columns.at(units - place).push_back(bit);
  }
};

class GateBuilder : public frontend::Aig {
 public:
  using Literal = frontend::Literal;

  explicit GateBuilder(int mant);

  /// The bit of a significand whose weight is 2^-place: operand 0 is x, and 1 is y.
  Literal bit(int operand, int place) const;

  /// A ripple adder has the fewest gates, and a prefix adder the shortest paths.
  frontend::Bits sum(BitHeap heap, bool has_prefix_adder);

  /// A value in Q3.14, brought into [1, 4). From 6 on it counts as negative.
  frontend::Bits clamped(frontend::Bits value);

  /// Whose product is the top of the low 16 bits of `value`.
  GateCore core_with(const frontend::Bits& value) const;

 private:
  struct SumAndCarry {
    Literal sum;
    Literal carry;
  };

  SumAndCarry half_add(Literal a, Literal b);
  int depth(Literal literal);
  frontend::Bits prefix_sum(const BitHeap& two_rows);

  int mant_;
  std::vector<int> depths_;
};

}  // namespace axfp::search
