// The correctly rounded cosh (see number.inc), in double precision and with no table.
//
// A polynomial is good to 2^-46. The one result in a million that this leaves in doubt is summed
// again from cosh's own series, in pairs of doubles, to 2^-90.
template <class L>
class CorrectCosh {
 public:
  using Word = typename L::Word;
  using Real = typename L::Real;
  using Mask = typename L::Mask;

  template <class Lookup>
  AXFP_LANES CorrectCosh(const Spec& spec, Mode mode, const Lookup& /*unused*/)
      : format_{spec.in}, flushes_{mode.denormals == Denormals::ftz}, round_{spec.in, mode} {}

  AXFP_LANES Outcome<L> operator()(Word a) const {
    const Word magnitude = a & L::word(format_.all_ones);
    const Word widened = widen(magnitude);
    const Mask is_tiny = widened < as_word(L::real(last_tiny));
    const Mask is_huge = widened > as_word(L::real(first_huge));
    Word y = select(is_huge, as_word(L::real(0x1p129)), L::word(N::one));
    const Mask is_computed = mask_not(mask_or(is_tiny, is_huge));
    if (any(is_computed))
      y = select(is_computed, accurate(as_real(select(is_computed, widened, L::word(N::one)))), y);

    // cosh x is irrational, so the last bit is a sticky one.
    const Real significand = as_real((y & L::word(N::binade - 1)) | L::word(N::one + 1));
    const Word exponent = shift_right(y, N::point) + L::word(format_.bias - N::bias);
    Outcome<L> outcome = round_({significand, L::real(1), exponent}, y < L::word(0));

    const Mask zero = magnitude < L::word(flushes_ ? format_.min_normal : 1);
    const Mask special = magnitude > L::word(format_.largest);
    if (any(mask_or(zero, special))) {
      const Word infinity = L::word(format_.largest + 1);
      outcome.bits = select(zero, L::word(format_.bias * format_.min_normal), outcome.bits);
      outcome.bits = select(special, select(magnitude > infinity, L::word(format_.nan), infinity),
                            outcome.bits);
      outcome.flags = drop(mask_or(zero, special), outcome.flags) |
                      keep(format_.signals<L>(magnitude), L::word(flag::invalid));
    }
    return outcome;
  }

  /// Whether all patterns from `first` up to `last` have the same result.
  AXFP_LANES Mask are_alike(Word first, Word last) const {
    const Word low = first & L::word(format_.all_ones);
    const Word high = last & L::word(format_.all_ones);
    const Mask are_tiny =
        mask_and_not(widen(high) < as_word(L::real(last_tiny)), low < L::word(format_.min_normal));
    const Mask are_huge = widen(low) > as_word(L::real(first_huge));
    return mask_and_not(mask_and(first - low == last - high, mask_or(are_tiny, are_huge)),
                        high > L::word(format_.largest));
  }

 private:
  using N = Native<L>;

  // Every format rounds all results below the first of these alike, and all above the second.
  static constexpr double last_tiny = 0x1p-13;
  static constexpr double first_huge = 90;

  AXFP_LANES Word widen(Word magnitude) const {
    return as_word(as_real(shift_left(magnitude, N::point - format_.fraction_bits)) *
                   as_real(L::word((2 * N::bias - format_.bias) * N::binade)));
  }

  /// The bits of a double that lies between the same two rounding boundaries as cosh x.
  AXFP_LANES Word accurate(Real x) const {
    constexpr std::int64_t doubt = 256;
    const Word y = as_word(estimate(x));
    const Word from_boundary =
        (y + L::word(doubt)) & L::word((N::binade >> (format_.fraction_bits + 1)) - 1);
    const Mask in_doubt = from_boundary < L::word(2 * doubt);
    return any(in_doubt) ? select(in_doubt, series(x), y) : y;
  }

  /// x = n ln 2 + r, and cosh x = cosh(n ln 2) cosh r + sinh(n ln 2) sinh r.
  AXFP_LANES static Real estimate(Real x) {
    const Real whole_numbers = L::real(0x1.8p52);
    const Real shifted = fused(x, L::real(0x1.71547652b82fep0), whole_numbers);
    const Real minus_n = whole_numbers - shifted;
    const Real r = fused(minus_n, L::real(0x1.abc9e3b39803fp-56),
                         fused(minus_n, L::real(0x1.62e42fefa39efp-1), x));
    const Real q = r * r;
    const auto step = [&](Real sum, double factorial) {
      return fused(sum, q, L::real(1 / factorial));
    };
    const Real even =
        step(step(step(step(step(step(L::real(1.0 / 479001600), 3628800), 40320), 720), 24), 2), 1);
    const Real odd = step(step(step(step(step(L::real(1.0 / 39916800), 362880), 5040), 120), 6), 1);

    const Word half = L::word(N::one - N::binade);
    const Real rising = as_real(half + shift_left(as_word(shifted), N::point));
    const Real falling = as_real(half - shift_left(as_word(shifted), N::point));
    return fused(rising + falling, even, (rising - falling) * (odd * r));
  }

  /// 1 + x^2 / (1 2) (1 + x^2 / (3 4) (...)), as high + low, cut toward zero. x^2 is exact.
  AXFP_LANES static Word series(Real x) {
    constexpr int terms = 120;
    const Real square = x * x;
    const Real zero = L::real(0);
    Real high = L::real(1);
    Real low = zero;
    const auto multiply = [&](Real by_high, Real by_low) {
      const Real product = high * by_high;
      low = fused(high, by_high, zero - product) + fused(high, by_low, low * by_high);
      high = product;
    };
    for (int k = terms; k > 0; --k) {
      const double divisor = (2.0 * k - 1) * (2 * k);
      const double inverse_high = 1 / divisor;
      multiply(square, zero);
      multiply(L::real(inverse_high),
               fused(L::real(-inverse_high), L::real(divisor), L::real(1)) * L::real(inverse_high));
      // Knuth's exact sum.
      const Real sum = high + L::real(1);
      const Real part = sum - high;
      low = low + ((high - (sum - part)) + (L::real(1) - part));
      high = sum + low;
      low = low - (high - sum);
    }
    return as_word(high) - keep(as_word(low) < L::word(0), L::word(1));
  }

  FormatLimits format_;
  bool flushes_;
  Rounder<L> round_;
};
