// The search's inner loops, vectorised with Highway: simulating gates on blocks of pairs, and
// turning the products into losses and errors. They work in integers, so every instruction set
// gives the same results.
#pragma once

#include <cstdint>
#include <span>

#include "analysis/search/block.hpp"
#include "analysis/search/pair_error.hpp"

namespace axfp::search {

using Values = PerPair<std::uint16_t>;
using Losses = PerPair<std::int16_t>;

/// How a pair's error becomes its loss: a number below 2^14, whose sum over the sample annealing
/// keeps down.
struct LossRule {
  /// Relative errors are in units of 2^-(14 + shift).
  int shift = 0;
  /// The largest error allowed, in those units. It is at most 2^13.
  std::uint16_t limit = 0;
  bool is_squared = false;
  /// Factors, in Q1.15, for products that are too large and too small. They steer the bias.
  std::uint16_t above = 1 << 15;
  std::uint16_t below = 1 << 15;
};

struct TrueProducts {
  /// The exact products, in Q2.14.
  Values values;
  /// Their reciprocals in Q0.16, or 0 for a pair whose error does not count.
  Values reciprocals;
};

/// One bit of the product, on a block of pairs.
struct ValueBit {
  Block is_set;
  std::uint16_t weight = 0;
};

/// The operands and the result of an AND gate.
struct GateRows {
  Signal a;
  Signal b;
  Block* result = nullptr;
};

struct SimdLoops {
  /// Simulates the gates in order, on the blocks from `first` up to `last`.
  void (*simulate)(std::span<const GateRows> gates, std::size_t first, std::size_t last);
  /// to = from, with each bit's weight XORed into the pairs for which that bit is set.
  void (*toggle)(std::span<const ValueBit> bits, const Values& from, Values& to);
  /// Writes each pair's loss minus its `base`. Marks as forbidden the pairs whose error is over the
  /// limit, or whose product is below 1.
  void (*find_losses)(const Values& values, const TrueProducts& truth, const LossRule& rule,
                      const Losses& base, Losses& losses, Block& is_forbidden);
  int (*sum_where)(const Block& is_counted, const Losses& losses);
  /// Adds a block's errors to `sums`. `first` is the index of the block's first pair.
  void (*add_errors)(const Values& values, const std::uint32_t* reciprocals, std::uint32_t first,
                     ErrorSums& sums);
};

/// The loops for the best instruction set that the processor has.
SimdLoops best_loops();

}  // namespace axfp::search
