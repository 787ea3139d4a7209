// One core that is annealed towards one level of error, a round at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/search/chance.hpp"
#include "analysis/search/front.hpp"

namespace axfp::search {

struct Chain {
  /// Without one, the next round draws a seed.
  std::optional<GateCore> core;
  /// The indices of pairs that the sample lacked, and on which a core went badly wrong. They are
  /// in every later sample.
  std::vector<std::uint32_t> witnesses;
  /// In thousandths: a factor on the price of error, and a skew between its two signs. Both follow
  /// the judge, to hold the error near the level and the bias near 0.
  int price = 1000;
  int skew = 0;
};

/// For one that comes from a file.
bool is_valid(const Chain& chain, const PairList& pairs);

struct Round {
  const Goal& goal;
  const PairList& pairs;
  double level = 0;
  /// How far the chain has cooled at the start and at the end, from 0 to 1.
  double first_phase = 0;
  double last_phase = 0;
};

struct Effort {
  /// Sites whose replacements were priced on a sample.
  std::uint64_t steps = 0;
  /// Cores that were judged on every pair, and the time that took.
  std::uint64_t judgements = 0;
  double judging_seconds = 0;

  std::uint64_t evaluations() const { return steps + judgements; }
  Effort& operator+=(const Effort& more);
};

/// Offers the cores that it passes to `front`.
Effort advance(Chain& chain, const Round& round, Judge& judge, Chance& chance, Front& front);

}  // namespace axfp::search
