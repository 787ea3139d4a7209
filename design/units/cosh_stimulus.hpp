// Operands for the cosh unit. Nine bit patterns in ten are tiny, huge or NaN, and the high range
// has one in 8,000, so each kind of operand gets a fixed share instead.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "axfp/format.hpp"
#include "design/operand_patterns.hpp"
#include "design/random.hpp"
#include "design/stimulus.hpp"

namespace axfp::patterns {

inline constexpr std::uint32_t first_high_input = 0x42AEAC4E;
inline constexpr std::uint32_t last_high_input = 0x42B2D4FC;

/// A normal fp32 value cut to a format, and then moved by `steps` of that format's patterns.
constexpr std::uint64_t narrowed(Format format, std::uint32_t bits, int steps = 0) {
  constexpr Format single = fp32;  // Device code can't refer to the host's constant.
  const std::uint64_t fraction =
      single.fraction_field(bits) >> (single.fraction_bits - format.fraction_bits);
  const int exponent = single.exponent_field(bits) - single.bias();
  return (with_exponent(format, false, exponent, fraction) + steps) & format.magnitude_mask();
}

constexpr std::uint32_t ln2_times(float factor) {
  return std::bit_cast<std::uint32_t>(factor * 0.6931472F);
}

inline constexpr int cosh_corner_count = corner_count + 104;

/// Every format's corners, then eight operands around each place where the kernel changes its
/// method.
constexpr std::uint64_t cosh_corner(Format format, std::uint32_t number) {
  if (number < corner_count) return corner(format, number);
  const int highest_exponent = format.exponent_field(format.max_finite()) - format.bias();
  const std::array<std::uint32_t, 13> places{
      first_high_input,
      last_high_input,
      ln2_times(0.5F),
      ln2_times(1),
      ln2_times(125.5F),
      ln2_times(static_cast<float>(highest_exponent + 2)),  // the result overflows
      0x39000000,   // below 2^-13 the result is 1, or the next value
      0x3A6F7750,   // the true value is closest to a rounding boundary
      0x3F717218,   // x - ln 2 is 1/4, and the last multiply-add is exact
      0x3D6EA000,   // these two show rare faults that `axfp mutate` plants,
      0x3DC17E90,   // in an inner rounding and in the sum for t
      0x3E45C000,   // x - ln 2 crosses -1/2
      0x010004D1};  // t crosses the smallest normal
  return narrowed(format, places[(number - corner_count) / 8 % places.size()],
                  static_cast<int>(number % 8) - 3);
}

constexpr std::uint64_t cosh_magnitude(Format format, std::uint32_t aim, RandomStream& stream) {
  RandomBits choices{stream.next()};
  const auto between = [&](std::uint32_t first, std::uint32_t last) {
    return first +
           static_cast<std::uint32_t>(std::uint64_t{choices.take(32)} * (last - first + 1) >> 32);
  };
  // Past this many multiples of ln 2 the format overflows.
  const int multiples = std::min(format.bias() + 3, 129);
  const auto shaped = [&](int exponent) {
    return with_exponent(format, false, exponent, fraction(format, stream.next(), choices));
  };
  switch (aim) {
    case 0: return stream.next() & format.magnitude_mask();
    case 1: return cosh_corner(format, choices.below(cosh_corner_count)) & format.magnitude_mask();
    case 2: return shaped(format.min_exponent() + 3 - choices.below(format.fraction_bits + 4));
    case 3:
    case 4: return narrowed(format, between(first_high_input, last_high_input));
    case 5: {  // Where n rounds either way or r cancels, in the high range.
      const std::uint32_t place = ln2_times(static_cast<float>(504 + choices.below(13)) / 4);
      return narrowed(format, place, choices.below(33) - 16);
    }
    case 6:
    case 7: {  // The same in the low range.
      const std::uint32_t place =
          ln2_times(static_cast<float>(1 + choices.below(std::min(2 * multiples, 256))) / 2);
      return narrowed(format, place, choices.below(33) - 16);
    }
    case 8:
    case 9: return shaped(choices.below(21) - 14);
    case 10:
    case 11:
    case 12: {  // Evenly over the values.
      const float factor = static_cast<float>(between(1, multiples << 16)) / 65536;
      return narrowed(format, ln2_times(factor), choices.below(8));
    }
    default: return narrowed(format, between(0x39000000, ln2_times(static_cast<float>(multiples))));
  }
}

struct CoshOperands {
  static constexpr int columns = 1;
  static constexpr std::uint64_t corners = cosh_corner_count;

  static constexpr FixedOperation<columns> random(const Stimulus& stimulus, std::uint64_t index) {
    RandomStream stream{stimulus.seed, index};
    RandomBits choices{stream.next()};
    const Mode mode = stimulus.modes.pick(choices.take(3));
    const std::uint64_t sign = stimulus.format.sign_mask() * choices.take(1);
    return {{sign | cosh_magnitude(stimulus.format, index % 16, stream)}, mode};
  }

  static constexpr std::array<std::uint64_t, columns> corner(const Stimulus& stimulus,
                                                             std::uint32_t number) {
    return {cosh_corner(stimulus.format, number)};
  }
};

}  // namespace axfp::patterns
