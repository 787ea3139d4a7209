// A wide core on every input that it can see.
//
// A search's list of pairs is only a sample of such a core's inputs, and annealing would keep any
// saving that goes wrong too seldom to show there. So a wide core enters the front only after this
// check. The largest error for an (i, j) is at the lowest or the highest operands with those top
// bits, which makes the result exact for any format.
#pragma once

#include <cstdint>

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

}  // namespace axfp::search
