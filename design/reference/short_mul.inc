// The IEEE multiplier of a short format, such as fp16 or bf16 (see number.inc and
// Spec::is_short_ieee).
//
// One float holds a whole product of its significands. So subnormals need no normalising, and one
// addition rounds. That takes little more than half of Mul's instructions.

template <class L>
class ShortMul {
 public:
  using Word = typename L::Word;
  using Real = typename L::Real;
  using Mask = typename L::Mask;

  template <class... Lookup>
  AXFP_LANES ShortMul(const Spec& spec, Mode mode, const Lookup&... /*unused*/)
      : read_{ieee(spec), mode}, round_{ieee(spec), mode}, mode_{mode} {}

  AXFP_LANES Outcome<L> operator()(Word a, Word b) const {
    const FormatLimits& format = read_.format();
    const Word sign = (a ^ b) & L::word(format.all_ones + 1);
    const Word magnitude_a = read_magnitude(a);
    const Word magnitude_b = read_magnitude(b);
    Outcome<L> outcome = rounded(product_of(magnitude_a, magnitude_b), sign);
    outcome.bits = outcome.bits | sign;

    const Word infinity = L::word(format.largest + 1);
    const Word top = larger(magnitude_a, magnitude_b);
    const Mask special = top > L::word(format.largest);
    if (!any(special)) return outcome;

    const Mask invalid =
        mask_or(mask_or(format.signals<L>(magnitude_a), format.signals<L>(magnitude_b)),
                mask_and(top == infinity, smaller(magnitude_a, magnitude_b) == L::word(0)));
    return {select(mask_or(top > infinity, invalid), L::word(format.nan),
                   select(special, sign | infinity, outcome.bits)),
            drop(special, outcome.flags) | keep(invalid, L::word(flag::invalid))};
  }

  /// As Mul's.
  AXFP_LANES Run<L> run_from(Word a, Word b) const {
    const Product product = product_of(read_magnitude(a), read_magnitude(b));
    const int fraction_bits = read_.format().fraction_bits;
    const Word exponent = shift_right(as_word(product.value), N::point) +
                          shift_right(product.fields, fraction_bits) - L::word(excess());
    return run_of_products(read_, round_, a, b, exponent, as_word(product.value) == L::word(0));
  }

 private:
  using N = Native<L>;

  /// Of the significands as whole numbers, and the sum of the exponent fields, in their place.
  struct Product {
    Real value;
    Word fields;
  };

  /// With constants that let the compiler drop the other kinds of format.
  AXFP_LANES static Format ieee(const Spec& spec) {
    return {spec.in.exponent_bits, spec.in.fraction_bits};
  }

  /// By how much the value's exponent field and the two others exceed the result's.
  AXFP_LANES std::int64_t excess() const {
    return N::bias + read_.format().bias + 2 * read_.format().fraction_bits;
  }

  AXFP_LANES Word read_magnitude(Word bits) const {
    const Word magnitude = read_.magnitude(bits);
    return mode_.denormals == Denormals::ftz ? drop(magnitude < read_.first_nonzero(), magnitude)
                                             : magnitude;
  }

  AXFP_LANES Product product_of(Word magnitude_a, Word magnitude_b) const {
    const std::int64_t hidden = read_.format().min_normal;
    // From here on a real's last place is 1.
    const std::int64_t whole = N::one + N::point * N::binade;
    const Word field_a = larger(magnitude_a & L::word(-hidden), L::word(hidden));
    const Word field_b = larger(magnitude_b & L::word(-hidden), L::word(hidden));
    const Real x =
        as_real(magnitude_a - field_a + L::word(whole + hidden)) - as_real(L::word(whole));
    const Real y =
        as_real(magnitude_b - field_b + L::word(whole + hidden)) - as_real(L::word(whole));
    return {x * y, field_a + field_b};
  }

  AXFP_LANES Outcome<L> rounded(const Product& product, Word sign) const {
    const FormatLimits& format = read_.format();
    const std::int64_t hidden = format.min_normal;
    const int spare = N::point - format.fraction_bits;
    const Word zero = L::word(0);
    const Word one = L::word(1);

    // The result's exponent field less one, in its place. Below 0 each binade costs a bit.
    const Word binade = as_word(product.value) & L::word(-N::binade);
    const Word offset = product.fields - L::word((excess() + 1) * hidden);
    const Word unlimited = shift_right(binade, spare) + offset;
    const Word field = larger(unlimited, zero);
    const Word lost = smaller(field - unlimited, L::word((format.fraction_bits + 2) * hidden));

    // This power of two has the result's last place as its own.
    const Word magic = binade + shift_left(lost, spare) + L::word(spare * N::binade);
    const Real sum = product.value + as_real(magic);
    const Word kept = as_word(sum - as_real(magic));
    Word magnitude = field + (as_word(sum) - magic);

    Word nudge = L::word(N::binade / hidden / 2);
    Word limit = L::word(format.largest + 1);
    if (mode_.rounding != Rounding::nearest) {
      // Toward zero, no sign leads away from it.
      const std::int64_t outward = mode_.rounding == Rounding::up     ? 0
                                   : mode_.rounding == Rounding::down ? format.all_ones + 1
                                                                      : 1;
      const Mask away = sign == L::word(outward);
      magnitude = magnitude + keep(mask_and(kept < as_word(product.value), away), one) -
                  keep(mask_and_not(kept > as_word(product.value), away), one);
      nudge = keep(away, L::word(N::binade / hidden - 1));
      limit = L::word(format.largest) + keep(away, one);
    }

    // With no limit on the exponent, the nudge carries into it just when rounding would.
    const Mask tiny = shift_right(as_word(product.value) + nudge, spare) + offset < zero;
    Word flags = drop(kept == as_word(product.value),
                      keep(tiny, L::word(flag::underflow)) | L::word(flag::inexact));
    if (mode_.denormals == Denormals::ftz) {
      magnitude = drop(tiny, magnitude);
      flags = flags |
              keep(mask_and_not(tiny, binade == zero), L::word(flag::underflow | flag::inexact));
    }
    return {smaller(magnitude, limit), flags | keep(magnitude > L::word(format.largest),
                                                    L::word(flag::overflow | flag::inexact))};
  }

  Reader<L> read_;
  Rounder<L> round_;
  Mode mode_;
};
