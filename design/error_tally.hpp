// The running sums and counts from which a design's error figures are computed.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace axfp {

/// Sums that any split of a population merges to the same figures.
struct ErrorTally {
  std::uint64_t measured = 0;
  std::uint64_t misrounded = 0;
  double sum = 0;
  double sum_of_magnitudes = 0;
  double sum_of_squares = 0;
  double max_rel = 0;
  double max_ulp = 0;
  /// The first two operands of the lowest operation that reaches max_ulp, or a sum's number.
  std::uint64_t worst_a = UINT64_MAX;
  std::uint64_t worst_b = UINT64_MAX;

  /// Counted apart, since they have no meaningful relative error.
  std::uint64_t overflowed = 0;
  std::uint64_t flushed = 0;
  std::uint64_t nan = 0;
  /// An operand is infinite, or a factor is zero.
  std::uint64_t trivial = 0;
  /// By a DUT's --ignore.
  std::uint64_t ignored = 0;

  constexpr void add(double relative, bool is_correctly_rounded) {
    const double magnitude = relative < 0 ? -relative : relative;
    ++measured;
    misrounded += is_correctly_rounded ? 0 : 1;
    sum += relative;
    sum_of_magnitudes += magnitude;
    sum_of_squares += relative * relative;
    max_rel = std::max(max_rel, magnitude);
  }

  constexpr void note_worst(double ulps, std::uint64_t a, std::uint64_t b) {
    if (ulps > max_ulp || (ulps == max_ulp && (a < worst_a || (a == worst_a && b < worst_b)))) {
      max_ulp = ulps;
      worst_a = a;
      worst_b = b;
    }
  }

  constexpr void merge(const ErrorTally& other) {
    measured += other.measured;
    misrounded += other.misrounded;
    sum += other.sum;
    sum_of_magnitudes += other.sum_of_magnitudes;
    sum_of_squares += other.sum_of_squares;
    max_rel = std::max(max_rel, other.max_rel);
    note_worst(other.max_ulp, other.worst_a, other.worst_b);
    overflowed += other.overflowed;
    flushed += other.flushed;
    nan += other.nan;
    trivial += other.trivial;
    ignored += other.ignored;
  }

  std::uint64_t apart() const { return overflowed + flushed + nan + trivial + ignored; }
  double bias() const { return sum / static_cast<double>(measured); }
  double mred() const { return sum_of_magnitudes / static_cast<double>(measured); }
  double misrounded_share() const {
    return static_cast<double>(misrounded) / static_cast<double>(measured);
  }
  /// Of the signed relative error, or with mred() as the mean, of its magnitude.
  double deviation_about(double mean) const {
    return std::sqrt(std::max(0.0, sum_of_squares / static_cast<double>(measured) - mean * mean));
  }
};

}  // namespace axfp
