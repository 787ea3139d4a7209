// A chain is one core that is annealed towards one level of error, a round at a time. In a round:
//
// 1. If the chain has no core, it builds a few seeds and takes the best.
// 2. It draws a sample of pairs, on which the annealer prices its moves.
// 3. After every 128 steps the core is evaluated on all pairs, and offered to the front. This
//    steers the price of error, so that the error stays near the level.
// 4. If the core has gone badly wrong on a pair outside the sample, that pair joins the sample, and
//    annealing goes back to the last sound core.
// 5. For a wide core, even "all pairs" are a sample. Only the round's best core is offered, after a
//    check on every input (worst_case.hpp). If it fails, the chain goes back to the level's best.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/search/front.hpp"
#include "analysis/search/random_generator.hpp"

namespace axfp::search {

struct Chain {
  /// Without one, the next round draws a seed.
  std::optional<GateCore> core;
  /// The numbers of pairs that a sample lacked, and on which a core exceeded the worst error
  /// allowed. They are in every later sample.
  std::vector<std::uint32_t> witnesses;
  /// Both in thousandths. `price` is a factor on the price of error, and holds the error near the
  /// level. `skew` makes errors of one sign dearer than the other's, and holds the bias near 0.
  int price = 1000;
  int skew = 0;
};

/// Whether a chain that was read from a file is within range.
bool is_valid(const Chain& chain, const PairList& pairs);

struct Round {
  const Goal& goal;
  const PairList& pairs;
  double level = 0;
  /// How far the chain has cooled at the start and at the end, from 0 to 1.
  double first_phase = 0;
  double last_phase = 0;
  /// The level's best core before this round, if it has one.
  std::optional<GateCore> best;
};

struct Effort {
  /// Annealing steps. Each prices the replacements for one site on a sample.
  std::uint64_t steps = 0;
  /// Cores that were evaluated on every pair, and the time that took.
  std::uint64_t full_evaluations = 0;
  double full_evaluation_seconds = 0;

  std::uint64_t evaluations() const { return steps + full_evaluations; }
  Effort& operator+=(const Effort& more);
};

/// Runs one round, and offers each core that it evaluates to `front`.
Effort advance(Chain& chain, const Round& round, Evaluator& evaluator, RandomGenerator& random,
               Front& front);

}  // namespace axfp::search
