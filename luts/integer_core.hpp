#pragma once

#include <cstdint>
#include <vector>

#include "axfp/table.hpp"

namespace axfp {

struct OperandPair {
  std::uint16_t x = 0;
  std::uint16_t y = 0;
};

/// An n x n unsigned multiplier g, by its products: all of them up to n = 12, else a fixed sample.
struct IntegerCore {
  static constexpr int min_bits = 2;
  static constexpr int max_whole_bits = Table::max_mant + 1;
  static constexpr int max_bits = 16;

  int bits = 0;
  /// One for each pair_at.
  std::vector<std::uint32_t> products;

  bool is_whole() const { return bits <= max_whole_bits; }
  std::size_t pair_count() const { return std::size_t{1} << (is_whole() ? 2 * bits : 22); }

  /// Whole: pair x * 2^n + y. The sample has (y, x) beside every (x, y).
  OperandPair pair_at(std::size_t number) const;

  /// g(y, x).
  IntegerCore transposed() const;

  /// The products that a floating-point unit reads, where both top bits are set. Needs is_whole.
  Table quarter() const;

  /// Whether its products are nearer to those of two's-complement operands.
  bool looks_signed() const;
};

Table transposed(const Table& table);

/// The usual figures of an approximate integer multiplier.
struct IntegerError {
  std::uint64_t pairs = 0;
  double mean_absolute = 0;
  std::uint64_t worst = 0;
  double mean_square = 0;
  double probability = 0;
  /// Over the pairs whose exact product is not zero.
  double mean_relative = 0;
  double worst_relative = 0;
};

enum class Pairs : bool { all, top_quarter };

IntegerError measure_error(const IntegerCore& core, Pairs pairs);

}  // namespace axfp
