#include "design/specification/product.hpp"

#include "logic/words.hpp"

namespace axfp::specification {
namespace {

using namespace logic;

// These three take the kept fractions i and j, of m bits, and give P * 2^m.

Bits mitchell(Graph& gates, const Bits& i, const Bits& j) {
  const Bits s = add(gates, i, j);
  return mux(gates, s.back(), joined({low}, s), joined(resized(s, i.size()), {high, low}));
}

Bits mbm(Graph& gates, Bits i, Bits j) {
  const std::size_t m = i.size();
  i.front() = j.front() = high;
  const Bits s = add(gates, i, j);
  const Literal c = s.back();
  const std::uint64_t correction = (std::uint64_t{5} << m) / 64;
  const Bits corrected =
      add(gates, s,
          mux(gates, c, constant_word(correction / 2, m + 1), constant_word(correction, m + 1)));
  const Bits t = mux(gates, corrected.back(), s, resized(corrected, m + 1));

  // From 2^m on, 2^m + t has the bit above set in the place of t's top one.
  Bits even_sum = joined(resized(t, m), {low, high});
  even_sum.front() = low;
  const Bits from_two = mux(gates, c, joined({low}, t), even_sum);
  return mux(gates, t.back(), from_two, joined(resized(t, m), {high, low}));
}

Bits lmul(Graph& gates, const Bits& i, const Bits& j) {
  const std::size_t m = i.size();
  const std::size_t l = m <= 3 ? m : m == 4 ? 3 : 4;
  const Bits t = add(gates, add(gates, i, j), constant_word(std::uint64_t{1} << (m - l), m + 1));
  return shift_left(gates, joined(resized(t, m), {high, low, low}), top_bits(t, 2));
}

/// Cuts a product of 2 n bits to n significant ones.
Bits cut_to_half(Graph& gates, const Bits& product) {
  const std::size_t n = product.size() / 2;
  Bits kept = top_bits(product, n + 1);
  kept.front() = gates.and_of(kept.front(), inverse(product.back()));
  return joined(Bits(n - 1, low), kept);
}

/// The operand as the core gets it, with a significand of m + 1 bits.
Number factor(Graph& gates, const Core& core, Number operand, bool wants_normalised) {
  const std::size_t width = core.mant() + 1;
  if (!wants_normalised && core.kind() == CoreKind::exact && width == operand.significand.size())
    return operand;
  operand = normalised(gates, operand);
  operand.exponent = operand.top_bit_exponent() - core.mant();
  operand.significand = top_bits(operand.significand, width);
  if (core.kind() == CoreKind::drum) operand.significand.front() = high;
  return operand;
}

}  // namespace

Number product(Graph& gates, const Core& core, const Number& a, const Number& b,
               SpecificationHooks& hooks) {
  const Number x = factor(gates, core, a, hooks.normalises[0]);
  const Number y = factor(gates, core, b, hooks.normalises[1]);
  const Literal has_zero = gates.or_of(a.is_zero, b.is_zero);
  const Literal has_infinity = gates.or_of(a.is_infinite, b.is_infinite);
  const Literal has_no_value = gates.and_of(has_zero, has_infinity);
  const Literal is_nan = reduce_or(gates, {a.is_nan, b.is_nan, has_no_value});
  Number result{.sign = gates.xor_of(a.sign, b.sign),
                .is_zero = gates.and_of(has_zero, inverse(is_nan)),
                .is_infinite = gates.and_of(has_infinity, inverse(is_nan)),
                .is_nan = is_nan,
                .is_invalid = reduce_or(gates, {a.is_invalid, b.is_invalid, has_no_value}),
                .significand = {},
                .exponent = x.exponent + y.exponent,
                .most_leading_zeros = x.most_leading_zeros + y.most_leading_zeros + 1};

  const GateFactors factors{x.significand, y.significand, result.is_ordinary(gates)};
  const Bits i = resized(factors.x, core.mant());
  const Bits j = resized(factors.y, core.mant());
  const auto take_scaled = [&](const Bits& scaled) {
    result.significand = scaled;
    result.exponent = result.exponent + core.mant();
    result.most_leading_zeros = scaled.size() - i.size() - 1;
  };
  switch (core.kind()) {
    case CoreKind::exact:
    case CoreKind::drum: result.significand = hooks.product_of(factors); break;
    case CoreKind::acc: result.significand = cut_to_half(gates, hooks.product_of(factors)); break;
    case CoreKind::mitchell: take_scaled(mitchell(gates, i, j)); break;
    case CoreKind::mbm: take_scaled(mbm(gates, i, j)); break;
    case CoreKind::lmul: take_scaled(lmul(gates, i, j)); break;
    case CoreKind::table:
    case CoreKind::wide: {
      result.significand = hooks.product_of(factors);
      result.most_leading_zeros = result.significand.size() - 1;
      const Literal vanishes = inverse(reduce_or(gates, result.significand));
      result.is_zero = gates.mux(factors.matter, vanishes, result.is_zero);
    }
  }
  return result;
}

}  // namespace axfp::specification
