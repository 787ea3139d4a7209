// How often traffic has bubbles, stalls and resets.
#pragma once

#include <array>
#include <cstdint>

#include "design/operation.hpp"

namespace axfp {

/// The odds of a bubble and of a stall in each clock, out of 8. They change every few clocks, so
/// that the pipeline runs full, empty and jammed, yet mostly does useful work.
struct TrafficMix {
  std::uint32_t bubbles = 0;
  std::uint32_t stalls = 0;
};

inline constexpr std::size_t clocks_per_mix = 16;
inline constexpr std::array<TrafficMix, 32> traffic_mixes{
    {{1, 1}, {1, 1}, {0, 4}, {4, 0}, {4, 4}, {1, 7}, {6, 6}}};

/// One clock in 2^10 has a reset.
inline constexpr int reset_odds_bits = 10;

inline std::uint64_t seed_of(OperationSpan operations) {
  std::uint64_t seed = 0;
  for (int column = 0; column < operations.columns; ++column) {
    std::uint64_t hash = 0;
    for (std::size_t row = 0; row < operations.size(); ++row)
      hash = hash * 5 + operations.column(column)[row];
    seed += (2 * column + 1) * hash;
  }
  return seed;
}

}  // namespace axfp
