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

  std::array<logic::Bits, width> columns;
  /// Modulo 2^width.
  std::int32_t constant = 0;

  /// Adds a bit whose weight is 2^-place.
  void add(int place, logic::Literal bit) {
    if (bit != logic::low) columns.at(units - place).push_back(bit);
  }
};

class GateBuilder : public logic::Graph {
 public:
  using Literal = logic::Literal;

  explicit GateBuilder(int mant);

  /// The bit of a significand whose weight is 2^-place: operand 0 is x, and 1 is y.
  Literal bit(int operand, int place) const;

  /// A ripple adder has the fewest gates, and a prefix adder the shortest paths.
  logic::Bits sum(BitHeap heap, bool has_prefix_adder);

  /// A value in Q3.14, brought into [1, 4). From 6 on it counts as negative.
  logic::Bits clamped(logic::Bits value);

  /// A core whose product is the low 16 bits of `value`, or as many of their top ones as it has.
  GateCore core_with(const logic::Bits& value) const;

 private:
  struct SumAndCarry {
    Literal sum;
    Literal carry;
  };

  SumAndCarry half_add(Literal a, Literal b);
  int depth(Literal literal);
  logic::Bits prefix_sum(const BitHeap& two_rows);

  int mant_;
  std::vector<int> depths_;
};

}  // namespace axfp::search
