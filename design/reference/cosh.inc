// The cosh unit (see number.inc), on the processor's own fp32 operations in every direction.
//
// The work has three phases, because a CPU changes direction only between whole passes over a
// batch. A GPU names the direction in each instruction; the `_in` primitives serve both.

template <class L, CoreKind kind, class Lookup>
class Cosh {
 public:
  using Word = typename L::Word;
  using Real = typename L::Real;
  using Mask = typename L::Mask;

  /// The operands of the last multiply-add, and the power of two that its result is scaled by.
  struct Pending {
    Real x;
    Real y;
    Real addend;
    Word scale;
    /// Of x: see Unrounded.
    Tail<L> tail;
  };

  AXFP_LANES Cosh(const Spec& spec, Mode mode, Lookup lookup)
      : format_{spec.in},
        mode_{mode},
        has_infinity_{!spec.in.finite_only},
        is_intel_{settings_as<CoshAlgo>(spec.settings) == CoshAlgo::intel_ep},
        is_ieee_{kind == CoreKind::exact && spec.mant == N::point},
        core_{spec.mant, lookup},
        round_{spec.in, mode} {}

  /// The direction of `prepare`; `combine` takes the mode's, and `finish` needs nearest.
  AXFP_LANES Rounding inner_rounding() const {
    return is_intel_ ? mode_.rounding : Rounding::nearest;
  }

  AXFP_LANES Pending prepare(Word a) const {
    const Word x = widened(a & L::word(format_.all_ones));
    if constexpr (kind == CoreKind::exact) {
      if constexpr (L::names_direction) {
        if (inner_rounding() == Rounding::up) return both_ranges<Rounding::up, true>(x);
        if (inner_rounding() == Rounding::down) return both_ranges<Rounding::down, true>(x);
        if (inner_rounding() == Rounding::zero) return both_ranges<Rounding::zero, true>(x);
      }
      if (is_ieee_) return both_ranges<Rounding::nearest, true>(x);
    }
    return both_ranges<Rounding::nearest, false>(x);
  }

  AXFP_LANES Real combine(const Pending& pending) const { return summed(mode_.rounding, pending); }

  AXFP_LANES Outcome<L> finish(Word a, Real y, Word scale) const {
    const Word magnitude = a & L::word(format_.all_ones);
    const Mask huge = widened(magnitude) > L::word(last_high);
    const Mask zero =
        magnitude < L::word(mode_.denormals == Denormals::ftz ? format_.min_normal : 1);
    const Mask special = magnitude > L::word(format_.largest);
    const Word inexact = L::word(flag::inexact);

    // With the exact core in fp32, y is the result as it stands, unless it is scaled.
    Outcome<L> outcome{as_word(y), inexact};
    if (!is_ieee_ || format_.sign_place != 31 || any(scale > L::word(0))) {
      outcome = narrowed(as_word(y), scale);
      outcome.flags = outcome.flags | inexact;
    }
    if (any(mask_or(mask_or(huge, zero), special))) {
      const bool saturates =
          !is_intel_ && (mode_.rounding == Rounding::zero || mode_.rounding == Rounding::down);
      const Word infinity = L::word(format_.largest + 1);
      outcome.bits = select(huge, L::word(format_.largest + (saturates ? 0 : 1)), outcome.bits);
      outcome.bits = select(zero, L::word(format_.bias * format_.min_normal), outcome.bits);
      outcome.bits = select(special, select(magnitude > infinity, L::word(format_.nan), infinity),
                            outcome.bits);
      outcome.flags = select(huge, L::word(flag::overflow | flag::inexact), outcome.flags);
      outcome.flags = drop(mask_or(zero, special), outcome.flags) |
                      keep(format_.signals<L>(magnitude), L::word(flag::invalid));
    }
    return outcome;
  }

  AXFP_LANES Outcome<L> operator()(Word a) const {
    const Pending pending = prepare(a);
    return finish(a, combine(pending), pending.scale);
  }

 private:
  using N = Native<L>;
  using Core = CoreOf<L, kind, Lookup>;

  static constexpr std::int64_t first_high = 0x42AEAC4E;
  static constexpr std::int64_t last_high = 0x42B2D4FC;
  static constexpr std::int64_t sign_bit = 0x80000000;

  AXFP_LANES static Real constant(std::int64_t bits) { return as_real(L::word(bits)); }
  AXFP_LANES static Real negated(Real x) { return as_real(as_word(x) ^ L::word(sign_bit)); }
  AXFP_LANES static Word magnitude_of(Real x) { return as_word(x) & L::word(sign_bit - 1); }

  AXFP_LANES static Real either_real(Mask mask, Real yes, Real no) {
    return as_real(select(mask, as_word(yes), as_word(no)));
  }

  /// The fp32 bits of a finite magnitude. The multiplication is exact, for subnormals too.
  AXFP_LANES Word widened(Word magnitude) const {
    const Word moved = shift_left(magnitude, N::point - format_.fraction_bits);
    if (format_.bias == N::bias) return moved;
    return as_word(as_real(moved) * constant((2 * N::bias - format_.bias) * N::binade));
  }

  AXFP_LANES static Word scaled(Real value, Word above_floor) {
    return as_word(value) + shift_left(above_floor - L::word(124), N::point);
  }

  /// Two reals whose exact product is the core's product of a and b.
  template <bool ieee>
  AXFP_LANES Pending starred(Real a, Real b, Real addend) const {
    if constexpr (ieee) return {a, b, addend, L::word(0)};
    const Normalised<L> x = normalise<L>(magnitude_of(a), N::point, false);
    const Normalised<L> y = normalise<L>(magnitude_of(b), N::point, false);
    const Unrounded<L> product = core_(x.fraction, y.fraction);
    Mask zero = smaller(magnitude_of(a), magnitude_of(b)) == L::word(0);
    if constexpr (Core::may_vanish) zero = mask_or(zero, Core::vanished(product));

    // Each real takes half of the exponent. Below 2^-248 a product is only a sticky bit.
    const Word above_floor =
        larger(product.exponent + x.exponent + y.exponent + L::word(248 - 4 * N::bias), L::word(0));
    const Word half = shift_right(above_floor, 1);
    const Word sign = (as_word(a) ^ as_word(b)) & L::word(sign_bit);
    return {as_real(drop(zero, scaled(product.x, half)) | sign),
            as_real(select(zero, L::word(N::one), scaled(product.y, above_floor - half))), addend,
            L::word(0), product.tail};
  }

  AXFP_LANES static Real summed(Rounding direction, const Pending& operands) {
    if constexpr (L::has_tails) {
      return fused_with_tail(direction, operands.x, operands.tail, operands.y, operands.addend);
    } else {
      return fused_in(direction, operands.x, operands.y, operands.addend);
    }
  }

  template <Rounding direction, bool ieee>
  AXFP_LANES Real fma_star(Real a, Real b, Real addend) const {
    return summed(direction, starred<ieee>(a, b, addend));
  }

  template <Rounding direction, bool ieee>
  AXFP_LANES Real mul_star(Real a, Real b) const {
    // To nearest, which is all that a wide core meets here, adding -0 changes nothing.
    const Pending operands = starred<ieee>(a, b, constant(sign_bit));
    if constexpr (L::has_tails) {
      return summed(direction, operands);
    } else {
      return times_in(direction, operands.x, operands.y);
    }
  }

  template <Rounding direction, bool ieee>
  AXFP_LANES Pending low_range(Real x) const {
    const Real one = L::real(1);
    const Real s = fused_in(direction, x, constant(0x3FB8AA3B), constant(0x4B400000));
    const Real minus_n = constant(0x4B400000) - s;
    const Real r = fused_in(direction, minus_n, constant(0x3805FDF4),
                            fused_in(direction, minus_n, constant(0x3F317000), x));
    const Real hi = as_real(L::word(0x3F000000) + shift_left(as_word(s), N::point));
    const Real lo = as_real(L::word(0x3F000000) - shift_left(as_word(s), N::point));
    const Real gs = fused_in(direction, hi, one, negated(lo));
    const Real gc = fused_in(direction, hi, one, lo);

    // Flushing q would change nothing: it only meets addends 2^100 times its size.
    const Real q = mul_star<direction, ieee>(r, r);
    const Real odd = mul_star<direction, ieee>(
        fma_star<direction, ieee>(constant(0x3E2CCD2E), q, constant(0x3F7FFBC9)), gs);
    const Real even = mul_star<direction, ieee>(
        fma_star<direction, ieee>(constant(0x3D2CA395), q, constant(0x3EFFFB2F)), gc);
    const Pending sum = starred<ieee>(even, r, odd);
    Real t = summed(direction, sum);
    if (mode_.denormals == Denormals::ftz && any(magnitude_of(t) < L::word(N::binade + 1))) {
      // Twice t has the bit that tells whether t was tiny before it was rounded as a subnormal.
      const Real twice = summed(direction, {sum.x + sum.x, sum.y, odd + odd, sum.scale, sum.tail});
      t = as_real(drop(magnitude_of(twice) < L::word(2 * N::binade), as_word(t)));
    }
    return starred<ieee>(r, t, gc);
  }

  template <Rounding direction, bool ieee>
  AXFP_LANES Pending high_range(Real x) const {
    const Real s = fused_in(direction, x, constant(0x3FB8AA3B), constant(0x4AC000FE));
    const Real minus_n = constant(0x4AC000FE) - s;
    const Real r = fused_in(direction, minus_n, constant(0xB102E308),
                            fused_in(direction, minus_n, constant(0x3F317218), x));
    const Word halves = as_word(s) - L::word(0x4AC000FE);
    const Mask whole = (halves & L::word(1)) == L::word(0);
    const Real root = either_real(whole, L::real(1), constant(0x3FB504F3));

    Real p = fma_star<direction, ieee>(r, constant(0x3C08BA8B), constant(0x3D2AEC4E));
    p = fma_star<direction, ieee>(r, p, constant(0x3E2AAA9C));
    p = fma_star<direction, ieee>(r, p, constant(0x3EFFFFE8));
    p = fma_star<direction, ieee>(r, p, L::real(1));
    p = fma_star<direction, ieee>(r, p, as_real(drop(whole, L::word(0x329302AE))));

    Pending pending = starred<ieee>(p, root, root);
    const Mask halved = as_word(x) > L::word(is_intel_ ? first_high + 1 : 0);
    pending.scale = shift_right(halves, 1) - keep(halved, L::word(1));
    return pending;
  }

  /// Lanes beyond both ranges get leftovers.
  template <Rounding direction, bool ieee>
  AXFP_LANES Pending both_ranges(Word x) const {
    const Mask low = x < L::word(first_high);
    const Mask high = mask_and_not(x < L::word(last_high + 1), low);
    Pending pending{L::real(1), L::real(1), L::real(1), L::word(0)};
    if (any(low))
      pending = low_range<direction, ieee>(as_real(smaller(x, L::word(first_high - 1))));
    if (!any(high)) return pending;
    const Pending other = high_range<direction, ieee>(as_real(select(high, x, L::word(last_high))));
    if constexpr (L::has_tails) pending.tail = either_real(high, other.tail, pending.tail);
    return {either_real(high, other.x, pending.x), either_real(high, other.y, pending.y),
            either_real(high, other.addend, pending.addend), keep(high, other.scale), pending.tail};
  }

  /// Rounds y * 2^scale to the format. A rough table can make y zero or negative, never subnormal.
  AXFP_LANES Outcome<L> narrowed(Word y, Word scale) const {
    const Word magnitude = y & L::word(sign_bit - 1);
    const Word exponent =
        shift_right(magnitude, N::point) + scale + L::word(format_.bias - N::bias);
    const Real significand = as_real((y & L::word(N::binade - 1)) | L::word(N::one));
    const Outcome<L> rounded = round_({significand, L::real(1), exponent}, y < L::word(0));
    const Mask zero = magnitude == L::word(0);
    const Word bits = drop(zero, rounded.bits);
    Word sign = shift_left(shift_right(y, 31), format_.sign_place);
    if (!has_infinity_) sign = drop(bits == L::word(format_.nan), sign);
    return {bits | sign, drop(zero, rounded.flags)};
  }

  FormatLimits format_;
  Mode mode_;
  bool has_infinity_;
  bool is_intel_;
  /// The starred operations are plain IEEE 754 ones.
  bool is_ieee_;
  Core core_;
  Rounder<L> round_;
};
