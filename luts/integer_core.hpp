// Converts between integer multipliers and the tables that floating-point units read.
#pragma once

#include <cstdint>
#include <vector>

#include "axfp/table.hpp"
#include "luts/multiplier.hpp"

namespace axfp {

struct OperandPair {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
};

/// An n x n unsigned multiplier g, with all its products if it is narrow enough to store "whole".
struct IntegerCore {
  static constexpr int max_whole_bits = Table::max_mant + 1;

  int bits = 0;
  /// Entry x * 2^n + y is g(x, y). Empty unless is_whole().
  std::vector<std::uint32_t> products;

  bool is_whole() const { return bits <= max_whole_bits; }

  /// The quarter of the products that a floating-point unit reads, where both top bits are set.
  /// Needs is_whole().
  Table quarter() const;
};

/// `multiplier` must be unsigned and n x n.
IntegerCore integer_core_of(const IntegerMultiplier& multiplier);

/// A table as an unsigned multiplier of M + 1 bits. The table has no entry for an operand whose top
/// bit is 0, so that is normalised first, and the product scaled back and truncated.
SharedMultiplier multiplier_of(const Table& table);

Table transposed(const Table& table);

}  // namespace axfp
