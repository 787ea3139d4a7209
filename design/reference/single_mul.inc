// The IEEE fp32 multiplier (see number.inc and Spec::is_single_ieee). It is Mul with its formats as
// constants, and the processor's own product wherever that tells the flags too.

template <class L, class Lookup>
class SingleMul : public Mul<L, CoreKind::exact, Lookup> {
 public:
  using Word = typename L::Word;
  using Real = typename L::Real;
  using Mask = typename L::Mask;

  AXFP_LANES SingleMul(const Spec& spec, Mode mode, Lookup lookup)
      : Mul<L, CoreKind::exact, Lookup>{with_constants(spec), mode, lookup},
        rounding_{mode.rounding} {}

  /// Whether a and every b from `first` to `last` lie between 2^-32 and 2^32 in magnitude, and
  /// those b have one sign. Their products and those products' rounding errors are then normal or
  /// zero.
  AXFP_LANES Mask are_ordinary(Word a, Word first, Word last) const {
    return mask_and_not(mask_and(is_moderate(a), mask_and(is_moderate(first), is_moderate(last))),
                        (first ^ last) < L::word(0));
  }

  /// The outcome for such operands.
  AXFP_LANES Outcome<L> ordinary(Word a, Word b) const {
    const Real product = times_in(rounding_, as_real(a), as_real(b));
    const Real error = fused(as_real(a), as_real(b), -product);
    return {as_word(product), keep(error != L::real(0), L::word(flag::inexact))};
  }

 private:
  using N = Native<L>;

  AXFP_LANES static Spec with_constants(Spec spec) {
    spec.in = spec.out = {8, N::point};
    spec.mant = N::point;
    spec.rules = {};
    return spec;
  }

  AXFP_LANES static Mask is_moderate(Word bits) {
    const Word field = shift_right(bits, N::point) & L::word(0xFF);
    return mask_and(field > L::word(N::bias - 33), field < L::word(N::bias + 32));
  }

  Rounding rounding_;
};
