#include "analysis/search/worst_case.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/search/pair_error.hpp"
#include "luts/multiplier.hpp"

namespace axfp::search {

WorstCase worst_case(const GateCore& core, const PairList& pairs) {
  const GateCore narrow = narrowed(core);
  const SharedMultiplier multiplier = multiplier_of(narrow);
  const int side = 1 << narrow.mant;
  const int dropped = core.mant - narrow.mant;
  const bool has_errors = pairs.fraction_bits().has_value();
  // In units of the core's last bit: how far the highest operand lies above the lowest.
  const auto unseen = static_cast<float>(
      std::max(0.0, 1 - std::ldexp(1, narrow.mant - pairs.fraction_bits().value_or(0))));

  std::vector<std::uint32_t> x(side);
  std::vector<std::uint32_t> y(side);
  std::vector<std::uint64_t> products(side);
  std::iota(y.begin(), y.end(), side);
  WorstCase worst;
  for (int i = 0; i < side; ++i) {
    std::ranges::fill(x, side + i);
    multiplier->multiply(x, y, products);
    const auto product = [&](int j) { return static_cast<float>(static_cast<int>(products[j])); };
    const auto exact = [&](int j, float more) {
      return (static_cast<float>(side + i) + more) * (static_cast<float>(side + j) + more);
    };
    const auto one = static_cast<float>(side * side);

    // Few rows hold a new worst case. This loop, which the compiler vectorises, finds those.
    const float bound = has_errors ? static_cast<float>(worst.max_rel) : 4;
    int is_worse = 0;
    for (int j = 0; j < side; ++j) {
      is_worse |= int{product(j) < one} | int{product(j) > exact(j, 0) * (1 + bound)} |
                  int{product(j) < exact(j, unseen) * (1 - bound)};
    }
    for (int j = 0; is_worse != 0 && j < side; ++j) {
      for (const bool is_highest : {false, true}) {
        const std::uint32_t low_bits = is_highest ? low_ones(dropped) : 0;
        const std::uint32_t pair =
            pairs.number_of(i << dropped | low_bits, j << dropped | low_bits, is_highest);
        if (product(j) < one) return {1.0 * worst_error / error_scale, pair};
        const double error = std::abs(1.0 * product(j) / exact(j, is_highest ? unseen : 0) - 1);
        if (has_errors && error > worst.max_rel) worst = {error, pair};
      }
    }
  }
  return worst;
}

}  // namespace axfp::search
