// Integer multipliers of any widths and signedness, and the adapter through which a floating-point
// unit uses one on significands.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace axfp {

constexpr std::uint64_t low_ones(int count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

struct MultiplierShape {
  static constexpr int min_bits = 2;
  static constexpr int max_bits = 32;

  int x_bits = 0;
  int y_bits = 0;
  bool is_signed = false;

  int product_bits() const { return x_bits + y_bits; }
  int sign_bits() const { return is_signed ? 1 : 0; }
  /// The n of the unsigned n x n multiplier that a unit uses it as.
  int significand_bits() const { return std::max(x_bits, y_bits) - sign_bits(); }
  MultiplierShape transposed() const { return {y_bits, x_bits, is_signed}; }

  /// The low `width` bits, extended to 64: with their sign if the shape is signed.
  std::uint64_t extended(std::uint64_t bits, int width) const {
    const std::uint64_t sign = std::uint64_t{is_signed} << (width - 1);
    return ((bits & low_ones(width)) ^ sign) - sign;
  }

  friend bool operator==(const MultiplierShape&, const MultiplierShape&) = default;
};

/// "8 x 4", "8 x 8 signed".
std::string to_string(MultiplierShape shape);

/// Throws InputError, which names `who`, for widths that no core can have.
void require_core_shape(MultiplierShape shape, const std::string& who);

/// An exact or approximate integer multiplier. Any thread may call it.
class IntegerMultiplier {
 public:
  explicit IntegerMultiplier(MultiplierShape shape) : shape_{shape} {}
  virtual ~IntegerMultiplier() = default;

  MultiplierShape shape() const { return shape_; }

  /// Operands are bit patterns of the shape's widths. A signed product is extended to 64 bits.
  virtual void multiply(std::span<const std::uint32_t> x, std::span<const std::uint32_t> y,
                        std::span<std::uint64_t> products) const = 0;

 private:
  MultiplierShape shape_;
};

using SharedMultiplier = std::shared_ptr<const IntegerMultiplier>;

/// The most bits of both operands together for which every product is stored.
inline constexpr int max_stored_bits = 24;

/// A multiplier that looks its products up: entry x * 2^y_bits + y has the product's bits.
SharedMultiplier stored_multiplier(MultiplierShape shape, std::vector<std::uint32_t> entries);
/// Every product, laid out as stored_multiplier() takes them.
std::vector<std::uint32_t> entries_of(const IntegerMultiplier& multiplier);

/// The multiplier with its operands swapped.
SharedMultiplier transposed(SharedMultiplier multiplier);

struct ProductOutOfRange : InputError {
  using InputError::InputError;
};

/// The multiplier as a unit uses it: unsigned and n x n. Sign bits are tied to 0, and a narrower
/// operand gets the top bits of its significand. Multiplying throws ProductOutOfRange, which names
/// `who`, if both top bits are set and the product is negative or needs more than 2 n bits.
SharedMultiplier on_significands(SharedMultiplier multiplier, std::string who);

}  // namespace axfp
