// A wide core on every input that it can see.
//
// A search's list of pairs is only a sample of such a core's inputs, and annealing would keep any
// saving that goes wrong too seldom to show there. So a wide core enters the front only after this
// check. The largest error for an (i, j) is at the lowest or the highest operands with those top
// bits, which makes the result exact for any format.
#pragma once

#include <algorithm>
#include <cstdint>

#include "analysis/search/front.hpp"
#include "analysis/search/pairs.hpp"
#include "luts/gate_core.hpp"

namespace axfp::search {

struct WorstCase {
  /// As pair_error() counts it: a product below 1 is an error of a half.
  double max_rel = 0;
  /// Where that is, as a number of the PairList.
  std::uint32_t pair = 0;
};

WorstCase worst_case(const GateCore& core, const PairList& pairs);

/// Raises the core's max_rel to its worst case, and returns the pair at which that is.
inline std::uint32_t include_worst_case(EvaluatedCore& core, const PairList& pairs) {
  const WorstCase worst = worst_case(core.core, pairs);
  core.figures.max_rel = std::max(core.figures.max_rel, worst.max_rel);
  return worst.pair;
}

}  // namespace axfp::search
