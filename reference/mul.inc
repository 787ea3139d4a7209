// The multiplier (see number.inc).

template <class L, CoreKind kind, class Lookup>
class Mul {
 public:
  using Word = typename L::Word;
  using Mask = typename L::Mask;

  AXFP_LANES Mul(const Spec& spec, Mode mode, Lookup lookup)
      : in_{spec.in},
        flushes_{mode.denormals == Denormals::ftz},
        in_has_infinity_{!spec.in.finite_only},
        out_has_infinity_{!spec.out.finite_only},
        core_{spec.mant, lookup},
        round_{spec.out, mode} {}

  AXFP_LANES Outcome<L> operator()(Word a, Word b) const {
    const FormatLimits& out = round_.format();
    const Word magnitude_a = a & L::word(in_.all_ones);
    const Word magnitude_b = b & L::word(in_.all_ones);
    const Word sign = shift_right(a ^ b, in_.sign_place);

    // Every lane takes the finite path; the others are overwritten below.
    const Normalised<L> x = normalise<L>(magnitude_a, in_.fraction_bits, flushes_);
    const Normalised<L> y = normalise<L>(magnitude_b, in_.fraction_bits, flushes_);
    Unrounded<L> product = core_(x.fraction, y.fraction);

    const Mask zero_operand =
        smaller(magnitude_a, magnitude_b) < L::word(flushes_ ? in_.min_normal : 1);
    Mask zero = zero_operand;
    if constexpr (Core::may_vanish) zero = either(zero, Core::vanished(product));

    product.exponent = product.exponent + x.exponent + y.exponent +
                       L::word(out.bias - 2 * (in_.bias + Native<L>::bias));
    const Outcome<L> rounded = round_(product, sign > L::word(0));

    const Word sign_bit = shift_left(sign, out.sign_place);
    Outcome<L> outcome{sign_bit | drop(zero, rounded.bits), drop(zero, rounded.flags)};

    const Word top = larger(magnitude_a, magnitude_b);
    const Mask special = top > L::word(in_.largest);
    if (any(special)) {
      const Mask nan = in_has_infinity_ ? top > L::word(in_.largest + 1) : special;
      const Mask invalid = either(either(in_.signals<L>(magnitude_a), in_.signals<L>(magnitude_b)),
                                  but_not(both(special, zero_operand), nan));
      outcome.bits = select(special, sign_bit | L::word(out.largest + 1), outcome.bits);
      outcome.bits = select(either(nan, invalid), L::word(out.nan), outcome.bits);
      outcome.flags = drop(special, outcome.flags) | keep(invalid, L::word(flag::invalid));
    }
    if (!out_has_infinity_) {
      const Word nan = L::word(out.nan);
      outcome.bits = select((outcome.bits & nan) == nan, nan, outcome.bits);
    }
    return outcome;
  }

 private:
  using Core = CoreOf<L, kind, Lookup>;

  FormatLimits in_;
  bool flushes_;
  bool in_has_infinity_;
  bool out_has_infinity_;
  Core core_;
  Rounder<L> round_;
};
