// One dot operation in double precision, for any rounding and alignment. The SIMD and CUDA kernels
// both include this file, with the golden reference's lanes as L.
//
// - With alignment: find the highest place, cut each term to a whole number of units below it, and
//   add those. The sum is exact in a double.
// - Without: add the terms, and bound the error by two-sum. The result stands if both ends of that
//   interval round alike.
//
// The result is a NaN where it can't be trusted: on an overflow, or if the interval's ends differ.
// The caller then recomputes that element on the golden reference.

template <class L>
class BlockSum {
 public:
  using Word = typename L::Word;
  using Real = typename L::Real;

  /// Returns c plus the products, rounded. left(k) is term k's left word, which all lanes share,
  /// and right(k) has each lane's right word, widened to double. `lookup` maps a table index to P.
  template <class Left, class Right, class Lookup>
  AXFP_LANES static Real operate(const SumRules& rules, Real c, const Left& left,
                                 const Right& right, const Lookup& lookup) {
    const auto term = [&](int k) {
      return product(rules.form, widened(left(k)), right(k), lookup);
    };
    if (rules.align == 0) return whole_sum(rules, c, term);

    Real top = larger(L::real(rules.floor), place(c, rules.min_normal));
    for (int k = 0; k < rules.terms; ++k) {
      const Real operand = widened(without_added(left(k), rules.left_added));
      top = larger(top, place(operand, rules.least_operand_place) *
                            place(right(k), rules.least_operand_place));
    }
    const Real per_unit = reciprocal(top) * L::real(power_of_two(rules.align));
    Real units = cut_to_whole(c * per_unit);
    for (int k = 0; k < rules.terms; ++k) units = units + cut_to_whole(term(k) * per_unit);
    return as_real(rounded(rules, units * reciprocal(per_unit)));
  }

 private:
  static constexpr std::int64_t binade = std::int64_t{1} << 52;
  static constexpr std::int64_t infinity = 0x7FF * binade;
  static constexpr std::int64_t nan = infinity + binade / 2;
  static constexpr std::int64_t sign = INT64_MIN;

  AXFP_LANES static Word magnitude(Real value) { return as_word(value) & L::word(~sign); }
  AXFP_LANES static Real scale(Real value) { return as_real(as_word(value) & L::word(-binade)); }
  /// 1 / power, for a power of two.
  AXFP_LANES static Real reciprocal(Real power) {
    return as_real(L::word(infinity - binade) - as_word(power));
  }

  AXFP_LANES static Real widened(std::uint32_t word) { return L::real(std::bit_cast<float>(word)); }

  template <class Lookup>
  AXFP_LANES static Real product(Form form, Real left, Real right, const Lookup& lookup) {
    if (form == Form::multiply) return left * right;
    const Word fraction = as_word(left) & L::word(binade - 1);
    if (form == Form::log_add) {
      const auto is_zero = magnitude(right) == L::word(0);
      return as_real(as_word(right) + drop(is_zero, fraction)) * scale(left);
    }
    const Word entry = shift_right(fraction | (as_word(right) & L::word(binade - 1)), 52 - 23);
    return lookup(entry) * scale(right) * scale(left);
  }

  /// The value's binade as a power of two, but at least `least`. A zero gives 0.
  AXFP_LANES static Real place(Real value, double least) {
    const Real power = as_real(as_word(value) & L::word(infinity));
    return as_real(drop(as_word(power) == L::word(0), as_word(larger(power, L::real(least)))));
  }

  template <class Term>
  AXFP_LANES static Real whole_sum(const SumRules& rules, Real sum, const Term& term_at) {
    Real doubt = L::real(0);
    Word signs = as_word(sum);
    for (int k = 0; k < rules.terms; ++k) {
      // Knuth's two-sum gives the rounding error of this addition exactly.
      const Real term = term_at(k);
      const Real next = sum + term;
      const Real taken = next - sum;
      doubt = doubt + as_real(magnitude((sum - (next - taken)) + (term - taken)));
      sum = next;
      signs = signs | as_word(term);
    }

    Word bits = rounded(rules, sum);
    const auto is_exact = as_word(doubt) == L::word(0);
    if (any(mask_not(is_exact))) {
      const Real margin = larger(doubt + doubt, as_real(magnitude(sum)) * L::real(0x1p-51));
      const auto is_sure = rounded(rules, sum - margin) == rounded(rules, sum + margin);
      bits = select(mask_or(is_exact, is_sure), bits, L::word(nan));
    }
    if (rules.mode.rounding == Rounding::down && rules.has_negative_zero)
      bits = bits | keep(magnitude(sum) == L::word(0), signs & L::word(sign));
    return as_real(bits);
  }

  AXFP_LANES static Word rounded(const SumRules& rules, Real value) {
    const Word exact = magnitude(value);
    const double least_binade = rules.mode.flushes() ? 0x1p-900 : rules.min_normal;
    const Real value_binade = larger(as_real(exact & L::word(infinity)), L::real(least_binade));
    // Near `large`, doubles are spaced as the format's values are in this binade. So adding it
    // rounds to the format, and adding 1 to the sum's bits steps to the format's next value.
    const Real large = value_binade * L::real(power_of_two(53 - rules.precision));
    Word steps = as_word(as_real(exact) + large);
    if (rules.mode.rounding != Rounding::nearest)
      steps = redirected(rules, value, steps, large, value_binade);
    Word result = as_word(as_real(steps) - large) & L::word(~sign);

    if (rules.mode.flushes()) {
      const Word judged = rules.is_tiny_before_rounding ? exact : result;
      result = drop(judged < as_word(L::real(rules.min_normal)), result);
    }
    const auto overflows =
        mask_or(result > as_word(L::real(rules.largest)), exact > L::word(infinity - 1));
    const Real with_sign = as_real(result | (as_word(value) & L::word(sign)));
    return select(overflows, L::word(nan),
                  as_word(rules.has_negative_zero ? with_sign : with_sign + L::real(0)));
  }

  /// Corrects `steps`, which was rounded to nearest even, to the mode's direction.
  AXFP_LANES static Word redirected(const SumRules& rules, Real value, Word steps, Real large,
                                    Real value_binade) {
    const Word exact = magnitude(value);
    const Word nearest = as_word(as_real(steps) - large);
    const Word one = L::word(1);
    const Word lower = steps - keep(nearest > exact, one);
    const Word inexact = drop(nearest == exact, one);
    const auto is_negative = as_word(value) < L::word(0);
    if (rules.mode.rounding == Rounding::zero) return lower;
    if (rules.mode.rounding == Rounding::up) return lower + drop(is_negative, inexact);
    if (rules.mode.rounding == Rounding::down) return lower + keep(is_negative, inexact);
    if (rules.mode.rounding == Rounding::odd) return lower | inexact;
    const Real half_step = value_binade * L::real(power_of_two(-rules.precision));
    return steps + keep(as_word(as_real(nearest) + half_step) == exact, one);
  }
};
