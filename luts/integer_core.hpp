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

/// An n x n unsigned multiplier g, as a unit has it.
struct IntegerCore {
  static constexpr int max_whole_bits = Table::max_mant + 1;

  int bits = 0;
  /// Entry x * 2^n + y is g(x, y). There are none unless it is whole.
  std::vector<std::uint32_t> products;

  bool is_whole() const { return bits <= max_whole_bits; }

  /// The products that a floating-point unit reads, where both top bits are set. Needs is_whole.
  Table quarter() const;
};

/// Of an unsigned n x n multiplier.
IntegerCore integer_core_of(const IntegerMultiplier& multiplier);

/// A table as an unsigned multiplier of M + 1 bits. No unit reads its entries for operands without
/// their top bit: they get the product of the normalised operands, scaled back and cut.
SharedMultiplier multiplier_of(const Table& table);

Table transposed(const Table& table);

}  // namespace axfp
