// Compares the two forms of a user's core, its Verilog and its C or table, pair by pair.
#pragma once

#include <cstdint>
#include <vector>

#include "luts/integer_core.hpp"
#include "luts/pair_set.hpp"

namespace axfp {

/// Two forms of a core on every pair, or on a fixed sample where a table could not hold them.
struct FormComparison {
  std::uint64_t pairs = 0;
  bool is_sample = false;
  std::uint64_t different = 0;
  /// The first that differ of those that a unit uses, as significands.
  std::vector<OperandPair> met;
};

/// They have the same shape. `defined` are the pairs that both have products for.
FormComparison compare_forms(const IntegerMultiplier& one, const IntegerMultiplier& other,
                             Pairs defined);

}  // namespace axfp
