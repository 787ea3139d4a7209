// Random operands for the multiplier. Significands and exponents each get an aim of their own,
// so that ties and carries also happen at the underflow and overflow edges.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "axfp/format.hpp"
#include "engine/dice.hpp"
#include "engine/operand_patterns.hpp"
#include "engine/operation.hpp"

namespace axfp::patterns {

struct FractionPair {
  std::uint64_t a;
  std::uint64_t b;
};

/// The core sees `kept` bits. The product's lowest set bit lands on or beside the guard bit.
constexpr FractionPair near_tie(FractionPair random, Format in, Format out, int kept, Dice& dice) {
  const int places = std::min(out.fraction_bits + dice.below(3), 2 * kept);
  const int fewest = std::max(0, places - kept);
  const int a_places = fewest + dice.below(std::min(places, kept) - fewest + 1);
  const auto ending_at = [&](std::uint64_t bits, int place) {
    return (bits | 1) << (in.fraction_bits - place);
  };
  return {ending_at(random.a, a_places), ending_at(random.b, places - a_places)};
}

/// The product lies within a few units of 2, where rounding carries into the exponent.
constexpr FractionPair near_two(std::uint64_t a, Format in, Dice& dice) {
  // IEEE division is exact to the bit on every host and device.
  const auto one = static_cast<double>(in.min_normal());
  const auto b = static_cast<std::uint64_t>(2 * one / (one + static_cast<double>(a)) * one);
  return {a, std::min(b + dice.take(2) - 1, 2 * in.min_normal() - 1)};
}

constexpr FractionPair mul_fractions(Format in, Format out, int mant, std::uint32_t aim,
                                     RandomStream& stream) {
  Dice dice{stream.next()};
  const std::uint64_t a = fraction(in, stream.next(), dice);
  const std::uint64_t b = fraction(in, stream.next(), dice);
  switch (aim) {
    case 0:
    case 1: return near_tie({a, b}, in, out, std::min(mant, in.fraction_bits), dice);
    case 2: return near_two(a, in, dice);
    // The fractions add up to about 1, where the logarithmic cores carry.
    case 3: return {a, ~a + (std::uint64_t{dice.take(2)} << std::max(0, in.fraction_bits - mant))};
    default: return {a, b};
  }
}

/// The unbiased exponent that the product should have.
constexpr int aimed_exponent(Format out, std::uint32_t aim, Dice& dice) {
  const int highest = out.exponent_field(out.max_finite()) - out.bias();
  switch (aim) {
    case 0: return out.min_exponent() - 2 + dice.below(3);
    case 1:
    case 2: return out.min_exponent() - dice.below(out.fraction_bits + 5);
    case 3: return highest - 2 + dice.below(4);
    default: return out.min_exponent() + static_cast<int>(dice.take(16) * (2 * out.bias()) >> 16);
  }
}

inline constexpr int edge_pair_count = 8192;

/// Products just below the smallest normal and just below overflow, whose significands are all ones
/// in one core or another. Random operands meet both at once too seldom.
constexpr Operation edge_pair(Format in, Format out, int mant, std::uint32_t number, Mode mode) {
  Dice dice{number};
  const int kept = std::min(mant, in.fraction_bits);
  const std::uint64_t last = in.min_normal() >> kept;
  // What mitchell, mbm (without and with a carry) and lmul add to the sum of the fractions.
  const std::array<std::uint64_t, 4> offsets{0, in.min_normal() * 5 / 64, in.min_normal() * 5 / 128,
                                             in.min_normal() / 16};
  const std::uint64_t top_ones =
      in.fraction_mask() & ~std::max(in.fraction_mask() >> 6, 2 * last - 1);
  FractionPair pair{dice.take(1) * top_ones, 0};
  pair.b = ~pair.a - offsets[dice.take(2)];
  pair.b += (std::uint64_t{dice.take(3)} - 4) * last;
  if (dice.take(1) != 0) {
    Dice more{mix(number)};
    pair = near_two(in.fraction_field(mix(~number)) & ~(2 * last - 1), in, more);
  }

  const int highest = out.exponent_field(out.max_finite()) - out.bias();
  const int edge = dice.take(1) != 0 ? highest : out.min_exponent() - 1;
  const int sum = edge + 1 - static_cast<int>(dice.take(2));
  const int first = dice.take(1) != 0 ? in.min_exponent() - 1 : sum / 2;
  const std::uint64_t x = with_exponent(in, dice.take(1) != 0, first, pair.a);
  const std::uint64_t y = with_exponent(in, false, sum - first, pair.b);
  return dice.take(1) != 0 ? Operation{x, y, mode} : Operation{y, x, mode};
}

/// The aims follow the index, not the dice: every 1,024 operations have each combination once, and
/// the processor can predict the branches.
constexpr Operation random_mul(Format in, Format out, int mant, ModeSet modes, std::uint64_t seed,
                               std::uint64_t index) {
  RandomStream stream{seed, index};
  Dice dice{stream.next()};
  const Mode mode = modes.pick(dice.take(3));
  const auto aim = static_cast<std::uint32_t>(index % 16);
  if (aim < 3) {
    const std::uint64_t a = stream.next() & in.mask();
    const std::uint64_t b = aim == 0 ? corner(in, dice.take(7)) : stream.next() & in.mask();
    return index % 32 < 16 ? Operation{a, b, mode} : Operation{b, a, mode};
  }

  const FractionPair fractions = mul_fractions(in, out, mant, (index + (index >> 4)) % 8, stream);
  const int sum = aimed_exponent(out, (index + (index >> 3) + (index >> 7)) % 8, dice);
  // Aims 13 and 14 allow a subnormal operand, and 15 asks for one.
  const int lowest = in.min_exponent() - (aim >= 13 ? in.fraction_bits : 0);
  const int highest = in.exponent_field(in.max_finite()) - in.bias();
  const int from = std::clamp(sum - highest, lowest, highest);
  const int to =
      aim == 15 ? std::max(from, in.min_exponent()) : std::clamp(sum - lowest, from, highest);
  const int first = from + static_cast<int>(dice.take(16) * (to - from + 1) >> 16);
  const int second = std::min(sum - first, highest);
  const int swap = static_cast<int>(dice.take(1)) * (second - first);
  return {with_exponent(in, dice.take(1) != 0, first + swap, fractions.a),
          with_exponent(in, dice.take(1) != 0, second - swap, fractions.b), mode};
}

}  // namespace axfp::patterns
