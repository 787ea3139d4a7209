// A core's relative error in integers, so that every CPU and GPU finds the same figures.
#pragma once

#include <cstdint>

#include "luts/gate_core.hpp"

namespace axfp::search {

/// Relative errors are in units of 2^-22.
inline constexpr std::int32_t error_scale = 1 << 22;
/// Errors saturate at a half, which no core may reach. A product below 1 counts as that much too:
/// its unit would need a normaliser, which costs more than such a core saves.
inline constexpr std::int32_t worst_error = error_scale / 2;

/// Each pair carries the reciprocal of its true product in Q1.31, or 0 if its error does not count.
inline constexpr int reciprocal_fraction_bits = 31;

/// The relative error of `value`, a product in Q2.14.
constexpr std::int32_t pair_error(std::uint32_t value, std::uint32_t reciprocal) {
  // Q2.14 times Q1.31 has 45 fraction bits, of which 22 stay.
  const auto ratio =
      static_cast<std::int32_t>((std::uint64_t{value} * reciprocal + (1 << 22)) >> 23);
  // Masks, since a loop with branches is not turned into vectors.
  const std::int32_t counts = -static_cast<std::int32_t>(reciprocal != 0);
  const std::int32_t is_below_one = static_cast<std::int32_t>(value - GateCore::one) >> 31;
  const std::int32_t error = ((ratio - error_scale) & counts) - (4 * error_scale & is_below_one);
  const std::int32_t raised = error < -worst_error ? -worst_error : error;
  return raised > worst_error ? worst_error : raised;
}

struct ErrorSums {
  std::int64_t sum = 0;
  std::uint64_t magnitudes = 0;
  std::uint64_t squares = 0;
  /// The largest magnitude in the upper half, and the complement of its pair's index in the lower,
  /// so that of equal errors the first pair's is the maximum.
  std::uint64_t worst = 0;

  static constexpr std::uint64_t rank(std::uint32_t magnitude, std::uint32_t pair) {
    return std::uint64_t{magnitude} << 32 | ~pair;
  }
  constexpr std::uint32_t worst_magnitude() const { return worst >> 32; }
  constexpr std::uint32_t worst_pair() const { return ~static_cast<std::uint32_t>(worst); }

  constexpr void add(std::int32_t error, std::uint32_t pair) {
    const std::uint32_t magnitude = error < 0 ? -error : error;
    sum += error;
    magnitudes += magnitude;
    squares += std::uint64_t{magnitude} * magnitude;
    if (rank(magnitude, pair) > worst) worst = rank(magnitude, pair);
  }

  friend bool operator==(const ErrorSums&, const ErrorSums&) = default;
};

}  // namespace axfp::search
