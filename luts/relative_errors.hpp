// Running sums of relative errors, and the figures that come from them: bias, MRED and deviation.
// Tables, integer multipliers and whole units all add their errors up with this, on host or device.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace axfp {

struct RelativeErrors {
  std::uint64_t measured = 0;
  /// The results that are not the true value, correctly rounded. A product that needs no rounding
  /// counts if it is not exact.
  std::uint64_t misrounded = 0;
  double sum = 0;
  double sum_of_magnitudes = 0;
  double sum_of_squares = 0;
  double max_rel = 0;

  constexpr void add(double relative, bool is_correctly_rounded) {
    ++measured;
    misrounded += is_correctly_rounded ? 0 : 1;
    sum += relative;
    sum_of_magnitudes += std::abs(relative);
    sum_of_squares += relative * relative;
    max_rel = std::max(max_rel, std::abs(relative));
  }

  constexpr void merge(const RelativeErrors& other) {
    measured += other.measured;
    misrounded += other.misrounded;
    sum += other.sum;
    sum_of_magnitudes += other.sum_of_magnitudes;
    sum_of_squares += other.sum_of_squares;
    max_rel = std::max(max_rel, other.max_rel);
  }

  double bias() const { return sum / static_cast<double>(measured); }
  double mred() const { return sum_of_magnitudes / static_cast<double>(measured); }
  double misrounded_share() const {
    return static_cast<double>(misrounded) / static_cast<double>(measured);
  }
  /// The standard deviation of the signed error about bias(), or of its magnitude about mred().
  double deviation_about(double mean) const {
    return std::sqrt(std::max(0.0, sum_of_squares / static_cast<double>(measured) - mean * mean));
  }
};

}  // namespace axfp
