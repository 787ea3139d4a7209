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
  /// A constant to add, modulo 2^width.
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

  /// Adds the heap up. A ripple adder has the fewest gates, and a prefix adder the shortest paths.
  logic::Bits sum(BitHeap heap, bool has_prefix_adder);

  /// Clamps a Q3.14 value to [1, 4). A value of 6 or more is taken for a negative sum that wrapped
  /// round.
  logic::Bits clamped(logic::Bits value);

  /// The core whose product is `value` as Q2.14. A core with fewer than 16 outputs takes the top
  /// ones.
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
