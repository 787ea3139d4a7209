// Operands and fractions that sit where rounders and normalisers go wrong.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "axfp/format.hpp"
#include "design/random.hpp"

namespace axfp::patterns {

constexpr int top_exponent_field(Format format) { return (1 << format.exponent_bits) - 1; }

/// The exponent field is clamped to the format, and the fraction masked.
constexpr std::uint64_t compose(Format format, bool sign, int exponent_field,
                                std::uint64_t fraction) {
  const auto field =
      static_cast<std::uint64_t>(std::clamp(exponent_field, 0, top_exponent_field(format)));
  return format.sign_mask() * std::uint64_t{sign} | field << format.fraction_bits |
         format.fraction_field(fraction);
}

/// An operand of this unbiased exponent: a subnormal if that is below the normal range.
constexpr std::uint64_t with_exponent(Format in, bool sign, int exponent, std::uint64_t fraction) {
  const int places = std::clamp(in.min_exponent() - exponent, 0, in.fraction_bits);
  return compose(in, sign, exponent + in.bias(),
                 (in.min_normal() | in.fraction_field(fraction)) >> places);
}

inline constexpr int corner_count = 128;

/// Both signs of eight edge exponents with eight edge fractions. Narrow formats repeat some.
constexpr std::uint64_t corner(Format format, std::uint32_t number) {
  const int top = top_exponent_field(format);
  const int bias = format.bias();
  const std::uint64_t half = format.quiet_bit();
  const std::uint64_t ones = format.fraction_mask();

  const std::array<int, 8> exponents{0, 1, 2, bias - 1, bias, bias + 1, top - 1, top};
  const std::array<std::uint64_t, 8> fractions{0, 1, 2, half - 1, half, half + 1, ones - 1, ones};
  return compose(format, (number & 64) != 0, exponents[number >> 3 & 7], fractions[number & 7]);
}

/// Random bits, half of the time with a long run of zeros or ones at either end: those give exact
/// results, lone sticky bits and long carries. Uses 11 bits of `choices`.
constexpr std::uint64_t fraction(Format format, std::uint64_t random, RandomBits& choices) {
  const std::uint64_t run = (std::uint64_t{1} << choices.below(format.fraction_bits + 1)) - 1;
  const auto everywhere = [&] { return std::uint64_t{0} - choices.take(1); };
  const std::uint64_t end = run ^ everywhere();
  const std::uint64_t replaced = end & everywhere();
  return format.fraction_field((random & ~replaced) | (replaced & everywhere()));
}

}  // namespace axfp::patterns
