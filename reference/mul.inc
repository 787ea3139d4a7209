// The multiplier (see number.inc).

template <class L, CoreKind kind, class Lookup>
class Mul {
 public:
  using Word = typename L::Word;
  using Mask = typename L::Mask;

  AXFP_LANES Mul(const Spec& spec, Mode mode, Lookup lookup)
      : read_{spec.in, mode},
        core_{spec.mant, lookup},
        round_{spec.out, mode, spec.rules},
        encode_{spec.out, spec.rules} {}

  AXFP_LANES Outcome<L> operator()(Word a, Word b) const {
    const FormatLimits& in = read_.format();
    const FormatLimits& out = round_.format();
    const Word rank_a = read_.rank(a);
    const Word rank_b = read_.rank(b);
    const Word sign = shift_right(a ^ b, in.sign_place);

    // Every lane takes the finite path; the others are overwritten below.
    const Normalised<L> x = read_.normalised(rank_a);
    const Normalised<L> y = read_.normalised(rank_b);
    Unrounded<L> product = core_(x.fraction, y.fraction);

    const Mask zero_operand = smaller(rank_a, rank_b) < read_.first_nonzero();
    Mask zero = zero_operand;
    if constexpr (Core::may_vanish) zero = either(zero, Core::vanished(product));

    product.exponent = product.exponent + x.exponent + y.exponent +
                       L::word(out.bias - 2 * (in.bias + Native<L>::bias));
    const Outcome<L> rounded = round_(product, sign > L::word(0));
    const Word magnitude = drop(zero, rounded.bits);
    const Word flags = drop(zero, rounded.flags);

    const Mask special = larger(rank_a, rank_b) > L::word(in.largest);
    if (!any(special)) return {encode_.number(sign, magnitude), flags};

    const Operand<L> first = read_(a);
    const Operand<L> second = read_(b);
    const Mask nan = either(first.nan, second.nan);
    const Mask invalid = either(either(first.signalling, second.signalling),
                                but_not(both(special, zero_operand), nan));
    return encode_.with_nans(
        {encode_.number(sign, select(special, L::word(out.largest + 1), magnitude)),
         drop(special, flags)},
        either(nan, invalid), invalid);
  }

 private:
  using Core = CoreOf<L, kind, Lookup>;

  Reader<L> read_;
  Core core_;
  Rounder<L> round_;
  Encoder<L> encode_;
};
