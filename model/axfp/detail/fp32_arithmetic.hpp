// The fp32 additions, products and fused multiply-adds from which cosh_kernel.hpp is built.
#pragma once

#include <cstdint>
#include <tuple>
#include <utility>

#include "axfp/core.hpp"
#include "axfp/detail/product.hpp"
#include "axfp/detail/value.hpp"

namespace axfp::detail {

/// The unrounded sum of two values that have at most 48 significant bits each.
constexpr Value sum(Value x, Value y, Rounding rounding) {
  if (x.kind == Kind::nan || y.kind == Kind::nan) return {Kind::nan};
  if (x.kind == Kind::infinity) return y.kind == x.kind && y.sign != x.sign ? Value{Kind::nan} : x;
  if (y.kind == Kind::infinity) return y;
  const Value cancelled{Kind::zero, rounding == Rounding::down};
  if (x.kind == Kind::zero) return y.kind == x.kind && y.sign != x.sign ? cancelled : y;
  if (y.kind == Kind::zero) return x;

  for (Value* value : {&x, &y}) {
    const auto two_or_more = static_cast<int>(value->significand >> (point + 1));
    value->significand >>= two_or_more;
    value->exponent += two_or_more;
  }
  if (std::tie(x.exponent, x.significand) < std::tie(y.exponent, y.significand)) std::swap(x, y);
  const std::uint64_t aligned = shift_sticky(y.significand, x.exponent - y.exponent);
  if (x.sign == y.sign) return {Kind::finite, x.sign, false, x.exponent, x.significand + aligned};

  // Where a sticky bit was set, y is so small that this shifts by one place at most.
  const Product difference = normalised(x.significand - aligned, point);
  if (difference.significand == 0) return cancelled;
  return {Kind::finite, x.sign, false, x.exponent + difference.scale, difference.significand};
}

/// Operations on fp32 bit patterns that round once each, and remember whether any overflowed.
/// mul_star() and fma_star(), written mul* and fma* in docs/arithmetic.md, multiply with the core,
/// and give it a as its first operand. fma() multiplies exactly.
class Fp32Arithmetic {
 public:
  using Bits = std::uint32_t;

  Fp32Arithmetic(const Core& core, Mode mode) : core_{core}, mode_{mode} {}

  void set_rounding(Rounding rounding) { mode_.rounding = rounding; }
  bool overflowed() const { return overflowed_; }

  static constexpr Bits negated(Bits x) { return x ^ 0x80000000; }

  Bits add(Bits a, Bits b) { return add_to(value_of(a), b); }
  Bits subtract(Bits a, Bits b) { return add(a, negated(b)); }

  Bits fma(Bits a, Bits b, Bits c) {
    Factors product = factors(value_of(a), value_of(b));
    product.value.significand = exact_product(product.a, product.b).significand;
    return add_to(product.value, c);
  }

  Bits mul_star(Bits a, Bits b) { return rounded(product_star(a, b)); }
  Bits fma_star(Bits a, Bits b, Bits c) { return add_to(product_star(a, b), c); }

  /// x * 2^places.
  Bits scale(Bits x, int places) {
    Value value = value_of(x);
    value.exponent += places;
    return rounded(value);
  }

 private:
  Value value_of(Bits bits) const { return read(fp32, mode_, bits); }

  Value product_star(Bits a, Bits b) const {
    return apply_core(core_, factors(value_of(a), value_of(b)));
  }

  Bits add_to(const Value& value, Bits c) {
    return rounded(sum(value, value_of(c), mode_.rounding));
  }

  Bits rounded(const Value& value) {
    const Result result = round(fp32, mode_, value);
    overflowed_ = overflowed_ || (result.flags & flag::overflow) != 0;
    return static_cast<Bits>(result.bits);
  }

  const Core& core_;
  Mode mode_;
  bool overflowed_ = false;
};

}  // namespace axfp::detail
