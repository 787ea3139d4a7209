// The error of results against the true values of their operands, for host and device alike.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "axfp/format.hpp"
#include "axfp/result.hpp"
#include "engine/operation.hpp"

#ifdef __CUDACC__
#define AXFP_HOST_DEVICE __host__ __device__
#else
#define AXFP_HOST_DEVICE
#endif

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
  /// The lowest operands that reach max_ulp.
  std::uint64_t worst_a = UINT64_MAX;
  std::uint64_t worst_b = UINT64_MAX;

  /// Counted apart, since they have no meaningful relative error.
  std::uint64_t overflowed = 0;
  std::uint64_t flushed = 0;
  std::uint64_t nan = 0;
  /// An operand is infinite, or a factor is zero.
  std::uint64_t trivial = 0;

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
  }

  std::uint64_t apart() const { return overflowed + flushed + nan + trivial; }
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

/// Measures in double precision. True products are held exactly, as two doubles. cosh is held as
/// 1 + (cosh - 1), so that its error is right to about 2^-28 ulp even for the smallest operands.
class ErrorMeter {
 public:
  constexpr ErrorMeter(Unit unit, Format in, Format out) : unit_{unit}, in_{in}, out_{out} {}

  AXFP_HOST_DEVICE void add(const Operation& operation, Result result, ErrorTally& tally) const {
    const std::uint64_t a = operation.a & in_.magnitude_mask();
    const std::uint64_t b = unit_ == Unit::mul ? operation.b & in_.magnitude_mask() : a;
    const bool is_zero = (result.bits & out_.magnitude_mask()) == 0;
    const bool lost_operand = std::min(a, b) < in_.min_normal();
    if ((result.flags & flag::overflow) != 0) {
      ++tally.overflowed;
    } else if (out_.is_nan(result.bits)) {
      ++tally.nan;
    } else if (std::max(a, b) > in_.max_finite() || (unit_ == Unit::mul && std::min(a, b) == 0)) {
      ++tally.trivial;
    } else if (is_zero && operation.mode.flushes() &&
               (lost_operand || (result.flags & flag::underflow) != 0)) {
      ++tally.flushed;
    } else {
      const Comparison found =
          unit_ == Unit::mul ? compare_product(a, b, result.bits) : compare_cosh(a, result.bits);
      const bool negative = unit_ == Unit::mul && out_.sign(result.bits);
      // A result from the binade below can be near enough, and still lie between two candidates.
      const bool on_grid = magnitude_of(out_, result.bits).exponent >=
                           std::min(found.place, magnitude_of(out_, out_.max_finite()).exponent);
      count(found, operation,
            on_grid && is_rounded(found.ulps, operation.mode.rounding, negative, result.bits),
            tally);
    }
  }

 private:
  /// Positive where the result's magnitude is too large.
  struct Comparison {
    double relative;
    double ulps;
    /// The exponent of that ulp.
    int place;
  };

  /// significand * 2^exponent, with a whole significand.
  struct Scaled {
    double significand;
    int exponent;
  };

  static constexpr Scaled magnitude_of(Format format, std::uint64_t bits) {
    const int field = format.exponent_field(bits);
    const auto significand = static_cast<std::int64_t>(format.fraction_field(bits) +
                                                       (field > 0 ? format.min_normal() : 0));
    return {static_cast<double>(significand),
            std::max(field, 1) - format.bias() - format.fraction_bits};
  }

  /// Exponents beyond a double's are clamped; they come only with errors that are 0 or enormous.
  static constexpr double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(std::clamp(exponent, -900, 900) + 1023)
                                 << 52);
  }

  static constexpr int binade_of(double value) {
    return static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52) - 1023;
  }

  /// x - y, except that a power of two never absorbs y: a hair decides whether an error is within
  /// a half or a whole ulp.
  static constexpr double minus(double x, double y) {
    const bool absorbs = x - y == x && y != 0 && std::bit_cast<std::uint64_t>(x) << 12 == 0;
    return absorbs ? x * (1 + ((x < 0) == (y < 0) ? -0x1p-52 : 0x1p-52)) : x - y;
  }

  constexpr int last_place(int binade) const {
    return std::max(binade, out_.min_exponent()) - out_.fraction_bits;
  }

  AXFP_HOST_DEVICE Comparison compare_product(std::uint64_t a, std::uint64_t b,
                                              std::uint64_t bits) const {
    const Scaled x = magnitude_of(in_, a);
    const Scaled y = magnitude_of(in_, b);
    const Scaled result = magnitude_of(out_, bits);
    const int exponent = x.exponent + y.exponent;
    const double high = x.significand * y.significand;
    const double low = std::fma(x.significand, y.significand, -high);
    const auto error_in_units_of = [&](int place) {
      const double scale = power_of_two(exponent - place);
      return minus(minus(result.significand * power_of_two(result.exponent - place), high * scale),
                   low * scale);
    };
    const int binade = binade_of(high) - (low < 0 && high == power_of_two(binade_of(high)) ? 1 : 0);
    const int place = last_place(binade + exponent);
    return {error_in_units_of(exponent) / high, error_in_units_of(place), place};
  }

  AXFP_HOST_DEVICE Comparison compare_cosh(std::uint64_t a, std::uint64_t bits) const {
    const Scaled operand = magnitude_of(in_, a);
    const Scaled result = magnitude_of(out_, bits);
    const double half = operand.significand * power_of_two(operand.exponent - 1);
    const double sinh_half = half < 0x1p-14 ? half * (1 + half * half / 6) : std::sinh(half);
    const double excess = 2 * sinh_half * sinh_half;
    const double value = (out_.sign(bits) ? -result.significand : result.significand) *
                         power_of_two(result.exponent);
    const double error = minus(value - 1, excess);
    const int place = last_place(binade_of(1 + excess));
    return {error / (1 + excess), error * power_of_two(-place), place};
  }

  /// Whether a result that is this far off is the true value, rounded in this direction.
  constexpr bool is_rounded(double ulps, Rounding rounding, bool negative,
                            std::uint64_t bits) const {
    if (rounding == Rounding::nearest) {
      return (ulps > -0.5 && ulps < 0.5) || ((ulps == 0.5 || ulps == -0.5) && bits % 2 == 0);
    }
    const bool away = rounding == (negative ? Rounding::down : Rounding::up);
    const bool saturated = (bits & out_.magnitude_mask()) == out_.max_finite();
    return away ? ulps >= 0 && ulps < 1 : ulps <= 0 && (ulps > -1 || saturated);
  }

  AXFP_HOST_DEVICE static void count(Comparison found, const Operation& operation, bool rounded,
                                     ErrorTally& tally) {
    ++tally.measured;
    tally.misrounded += rounded ? 0 : 1;
    tally.sum += found.relative;
    tally.sum_of_magnitudes += std::abs(found.relative);
    tally.sum_of_squares += found.relative * found.relative;
    tally.max_rel = std::max(tally.max_rel, std::abs(found.relative));
    tally.note_worst(std::abs(found.ulps), operation.a, operation.b);
  }

  Unit unit_;
  Format in_;
  Format out_;
};

}  // namespace axfp
