// A sum of doubles with no error that could show in a narrower format (see number.inc).

template <class L, int capacity>
class Addends {
 public:
  using Word = typename L::Word;
  using Real = typename L::Real;
  using Mask = typename L::Mask;

  AXFP_LANES void push(Real value) { values_[count_++] = value; }

  /// Cuts each toward zero to a multiple of 2^place. Says where that lost a bit.
  AXFP_LANES Mask cut(Word place) {
    const Word unit = shift_left(place + L::word(N::bias), N::point);
    // From here on the processor's own last place is that unit.
    const Word magic = unit + L::word(N::point * N::binade);
    Word lost = L::word(0);
    for (int k = 0; k < count_; ++k) {
      const Word whole = magnitude(values_[k]);
      const Real nearest = (as_real(whole) + as_real(magic)) - as_real(magic);
      const Real below = nearest - as_real(keep(as_word(nearest) > whole, unit));
      const Word kept = select(whole < magic, as_word(below), whole);
      lost = lost | (kept ^ whole);
      values_[k] = as_real(as_word(values_[k]) ^ whole ^ kept);
    }
    return lost > L::word(0);
  }

  /// For those whose every partial sum fits a double.
  AXFP_LANES Real plain_sum() const {
    Real sum = values_[0];
    for (int k = 1; k < count_; ++k) sum = sum + values_[k];
    return sum;
  }

  /// The sum, or a value on the same side as it of every number of up to 28 bits.
  AXFP_LANES Real faithful_sum() {
    if (!any(distil() > L::word(0))) return last();

    constexpr std::int64_t last_bit = N::binade >> 28;
    const Word head = (as_word(last()) + L::word(last_bit / 2)) & L::word(-last_bit);
    last() = last() - as_real(head);
    distil();
    // What remains is less than the head's last bit, so only its sign matters.
    const Word step = select((as_word(last()) ^ head) < L::word(0), L::word(-1), L::word(1));
    return as_real(head + keep(magnitude(last()) > L::word(0), step));
  }

  /// The bits of a real without its sign. They compare as the magnitudes do.
  AXFP_LANES static Word magnitude(Real value) {
    return as_word(value) & L::word(std::numeric_limits<std::int64_t>::max());
  }

 private:
  using N = Native<L>;
  static_assert(N::point == 52);

  AXFP_LANES Real& last() { return values_[count_ - 1]; }

  /// Moves the sum into the last value, until the others together are under 2^-32 of it, and
  /// returns their magnitudes' sum. Each addition leaves its error behind (Knuth's TwoSum), so the
  /// total never changes, and each pass shrinks the others by some 47 bits.
  AXFP_LANES Word distil() {
    for (;;) {
      Real sum = values_[0];
      Real others = L::real(0);
      for (int k = 1; k < count_; ++k) {
        const Real next = sum + values_[k];
        const Real part = next - sum;
        values_[k - 1] = (sum - (next - part)) + (values_[k] - part);
        others = others + as_real(magnitude(values_[k - 1]));
        sum = next;
      }
      last() = sum;
      if (!any(as_word(others * L::real(0x1p32)) > magnitude(sum))) return as_word(others);
    }
  }

  std::array<Real, capacity> values_;
  int count_ = 0;
};
