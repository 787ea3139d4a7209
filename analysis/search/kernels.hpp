// The search's inner loops. They work in integers, and give the same on every instruction set.
#pragma once

#include <cstdint>
#include <span>

#include "analysis/search/block.hpp"
#include "analysis/search/pair_error.hpp"

namespace axfp::search {

using Values = PerPair<std::uint16_t>;
using Losses = PerPair<std::int16_t>;

/// How a pair's error becomes its loss: the number, below 2^14, whose sum annealing keeps down.
struct LossRule {
  /// Relative errors are in units of 2^-(14 + shift).
  int shift = 0;
  /// No error may be above it. At most 2^13.
  std::uint16_t limit = 0;
  bool is_squared = false;
  /// Factors, in Q1.15, for products that are too large and too small. They steer the bias.
  std::uint16_t above = 1 << 15;
  std::uint16_t below = 1 << 15;
};

struct TrueProducts {
  /// In Q2.14.
  Values values;
  /// In Q0.16, or 0 for a pair whose error does not count.
  Values reciprocals;
};

/// One bit of the product, on a block of pairs.
struct ValueBit {
  Block is_set;
  std::uint16_t weight = 0;
};

/// The operands and the result of a gate. Only the first two may be inverted.
struct GateRows {
  Signal a;
  Signal b;
  Block* result = nullptr;
};

struct Kernels {
  /// Simulates the gates in order, on the blocks from `first` up to `last`.
  void (*simulate)(std::span<const GateRows> gates, std::size_t first, std::size_t last);
  /// Flips the weight of each bit in the values where it is set.
  void (*toggle)(std::span<const ValueBit> bits, const Values& from, Values& to);
  /// Gives each loss less its `base`, and marks the pairs that break the limit or are below 1.
  void (*find_losses)(const Values& values, const TrueProducts& truth, const LossRule& rule,
                      const Losses& base, Losses& losses, Block& is_forbidden);
  int (*sum_where)(const Block& is_counted, const Losses& losses);
  /// `first` is the index of the block's first pair.
  void (*add_errors)(const Values& values, const std::uint32_t* reciprocals, std::uint32_t first,
                     ErrorSums& sums);
};

/// For the best instruction set that the processor has.
Kernels best_kernels();

}  // namespace axfp::search
