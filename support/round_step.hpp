// Picks a round step for an axis or a histogram.
#pragma once

#include <cmath>

namespace axfp {

/// The smallest of 1, 2 and 5 times a power of ten that reaches `least`, which is positive.
inline double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

}  // namespace axfp
