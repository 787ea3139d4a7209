// The tuned kernels read each operand as one word: fp32's sign and exponent, above whatever its
// core needs of the fraction. A value that they can't take becomes an infinity. Every sum that it
// reaches then ends infinite or NaN, and those sums are done again by the golden reference.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#include "tensor/matmul/values.hpp"

namespace axfp::matmul {

inline constexpr std::uint32_t sign_bit = 0x80000000;
inline constexpr std::uint32_t exponent_bits = 0x7F800000;
inline constexpr std::uint32_t fraction_bits = 0x007FFFFF;
/// What is left is a signed power of two, or a signed zero.
inline constexpr std::uint32_t scale_bits = sign_bit | exponent_bits;

struct Encoding {
  /// Of the format that values are rounded to.
  double min_normal = 0;
  int precision = 0;
  std::uint32_t sign_of_zero = sign_bit;

  /// Finite magnitudes above this saturate to it. It is infinite unless the design saturates.
  double ceiling = std::numeric_limits<double>::infinity();
  /// Rounded magnitudes below this are zero.
  double least_nonzero = 0;
  /// The magnitudes that a kernel can take.
  double least = 0;
  double most = 0;

  /// A non-zero word has the `kept` bits of its fraction moved down by `shift`, then the `set` bits
  /// set, then `added` added.
  std::uint32_t kept = fraction_bits;
  int shift = 0;
  std::uint32_t set = 0;
  std::uint32_t added = 0;

  /// Stands beyond the end of k.
  std::uint32_t padding = 0;

  constexpr bool saturates() const { return ceiling <= std::numeric_limits<double>::max(); }

  /// If the design saturates, a value must pass through this before it becomes a word.
  constexpr double saturated(double value) const {
    const double magnitude = value < 0 ? -value : value;
    const bool is_too_large =
        (magnitude > ceiling) & (magnitude <= std::numeric_limits<double>::max());
    return !is_too_large ? value : value < 0 ? -ceiling : ceiling;
  }

  constexpr std::uint32_t word(double value) const {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const auto magnitude = std::bit_cast<double>(bits & ~(std::uint64_t{1} << 63));
    const auto binade = std::bit_cast<double>(bits & std::uint64_t{0x7FF} << 52);
    // Doubles this large are as far apart as the format's values are here, so the sum rounds.
    const double large = (binade < min_normal ? min_normal : binade) * power_of_two(53 - precision);
    const double rounded = (magnitude + large) - large;

    const auto single = std::bit_cast<std::uint32_t>(static_cast<float>(rounded));
    const std::uint32_t sign = static_cast<std::uint32_t>(bits >> 32) & sign_bit;
    const std::uint32_t usual = ((single & exponent_bits) | (single & kept) >> shift | set) + added;
    // Masks, since zeros are too random to branch on, and so that loops over this are vectorised.
    const std::uint32_t is_zero = -std::uint32_t{rounded < least_nonzero};
    const std::uint32_t is_usual =
        -std::uint32_t{rounded >= least} & -std::uint32_t{rounded <= most};
    const std::uint32_t nonzero = sign | (usual & is_usual) | (exponent_bits & ~is_usual);
    return (sign & sign_of_zero & is_zero) | (nonzero & ~is_zero);
  }
};

/// Undoes Encoding::added.
constexpr std::uint32_t without_added(std::uint32_t word, std::uint32_t added) {
  const std::uint32_t exponent = word & exponent_bits;
  return exponent == 0 || exponent == exponent_bits ? word : word - added;
}

/// "Left" gives the rows of the sums and "right" their columns. They are a and b, or b and a where
/// the transposed product has the better shape.
struct Encodings {
  Encoding left;
  Encoding right;
  /// For the first c, which comes out as plain fp32.
  Encoding first;
};

}  // namespace axfp::matmul
