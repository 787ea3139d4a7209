// The compact form of a table's entry: a carry and M fraction bits.
#pragma once

#include <cstdint>
#include <optional>

namespace axfp {

/// P = 2^carry * (1 + fraction / 2^M): how ApproxTrain, and our narrower ROM, store an entry.
struct CarryFraction {
  std::uint32_t carry = 0;
  std::uint32_t fraction = 0;
};

/// The Table entry of the same value.
constexpr std::uint32_t to_product(CarryFraction entry, int mant) {
  return ((1U << mant) + entry.fraction) << (mant + entry.carry);
}

/// The compact form of a Table entry. Empty if P is below 1 or has more than M + 1 significant
/// bits.
constexpr std::optional<CarryFraction> to_carry_fraction(std::uint32_t product, int mant) {
  const std::uint32_t carry = product >> (2 * mant + 1);
  const CarryFraction entry{carry, product >> (mant + carry) & ((1U << mant) - 1)};
  if (to_product(entry, mant) != product) return std::nullopt;
  return entry;
}

}  // namespace axfp
