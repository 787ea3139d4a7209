// Measures the error of an approximate integer multiplier against exact products.
#pragma once

#include <cstdint>

#include "luts/integer_core.hpp"
#include "luts/pair_set.hpp"
#include "support/context.hpp"

namespace axfp {

/// The usual figures of an approximate integer multiplier.
struct IntegerError {
  MultiplierShape shape;
  std::uint64_t pairs = 0;
  bool is_sample = false;
  double mean_absolute = 0;
  std::uint64_t worst = 0;
  double mean_square = 0;
  /// The share of products that are not exact.
  double probability = 0;
  /// These are over the pairs whose exact product is not zero. The bias is positive where products
  /// are too large in magnitude.
  double bias = 0;
  double mean_relative = 0;
  double worst_relative = 0;
};

/// Runs on the context's threads. Their number does not change the result.
IntegerError measure_error(const IntegerMultiplier& multiplier, const PairSet& pairs,
                           const Context& context = {});

}  // namespace axfp
