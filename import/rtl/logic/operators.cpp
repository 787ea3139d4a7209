#include "import/rtl/logic/operators.hpp"

#include <algorithm>
#include <bit>

namespace axfp::frontend {
namespace {

Bits resized(Bits bits, std::size_t width, bool is_signed = false) {
  bits.resize(width, is_signed && !bits.empty() ? bits.back() : low);
  return bits;
}

Bits inverted(Bits bits) {
  for (Literal& bit : bits) bit = inverse(bit);
  return bits;
}

Bits part(const Bits& bits, std::size_t index, std::size_t width) {
  return {bits.begin() + index * width, bits.begin() + (index + 1) * width};
}

class Operator {
 public:
  Operator(Aig& aig, const Operands& operands)
      : aig_{aig}, in_{operands}, is_signed_{in_.is_a_signed && in_.is_b_signed} {}

  std::optional<Bits> unary(std::string_view type) {
    Bits a = resized(in_.a, in_.width, in_.is_a_signed);
    if (type == "$buf" || type == "$pos") return a;
    if (type == "$not") return inverted(a);
    if (type == "$neg") return negated_if(high, a);
    if (type == "$reduce_or" || type == "$reduce_bool") return Bits{any(in_.a)};
    if (type == "$logic_not") return Bits{inverse(any(in_.a))};
    if (type == "$reduce_and") return Bits{inverse(any(inverted(in_.a)))};
    if (type == "$reduce_xor") return Bits{reduce(&Aig::differ, in_.a)};
    if (type == "$reduce_xnor") return Bits{inverse(reduce(&Aig::differ, in_.a))};
    return std::nullopt;
  }

  std::optional<Bits> binary(std::string_view type) {
    const Bits a = resized(in_.a, in_.width, is_signed_);
    const Bits b = resized(in_.b, in_.width, is_signed_);
    if (type == "$and") return bitwise(&Aig::both, a, b);
    if (type == "$or") return bitwise(&Aig::either, a, b);
    if (type == "$xor") return bitwise(&Aig::differ, a, b);
    if (type == "$xnor") return inverted(bitwise(&Aig::differ, a, b));
    if (type == "$add") return sum(a, b, low);
    if (type == "$sub") return sum(a, inverted(b), high);
    if (type == "$mul") return product(a, b);
    if (type == "$div" || type == "$mod") return divide(type == "$mod");
    if (type == "$pow") return power();
    if (type != "$logic_and" && type != "$logic_or") return std::nullopt;
    const Bits a_holds{any(in_.a)};
    return bitwise(type == "$logic_or" ? &Aig::either : &Aig::both, a_holds, {any(in_.b)});
  }

  std::optional<Bits> comparison(std::string_view type) {
    const std::size_t width = std::max(in_.a.size(), in_.b.size());
    const Bits a = resized(in_.a, width, is_signed_);
    const Bits b = resized(in_.b, width, is_signed_);
    if (type == "$ne" || type == "$nex") return Bits{any(bitwise(&Aig::differ, a, b))};
    if (type == "$eq" || type == "$eqx") return Bits{inverse(any(bitwise(&Aig::differ, a, b)))};
    if (type == "$ge") return Bits{at_least(a, b)};
    if (type == "$le") return Bits{at_least(b, a)};
    if (type == "$lt") return Bits{inverse(at_least(a, b))};
    if (type == "$gt") return Bits{inverse(at_least(b, a))};
    return std::nullopt;
  }

  std::optional<Bits> shift(std::string_view type) {
    const Bits a = resized(in_.a, std::max(in_.a.size(), in_.width), in_.is_a_signed);
    if (type == "$shl" || type == "$sshl") return shifted(a, in_.b, true, low);
    if (type == "$shr") return shifted(a, in_.b, false, low);
    if (type == "$sshr") return shifted(a, in_.b, false, in_.is_a_signed ? a.back() : low);
    if (type == "$shift") return window(a);
    if (type != "$shiftx") return std::nullopt;
    const Bits is_in_range = window(Bits(in_.a.size(), high));
    const Bits selected = window(in_.a);
    Bits y = undefined_word("a select that is out of range");
    for (std::size_t k = 0; k < y.size(); ++k)
      y[k] = aig_.choose(is_in_range[k], selected[k], y[k]);
    return y;
  }

  std::optional<Bits> selection(std::string_view type) {
    Bits y = in_.a;
    if (type == "$mux" || type == "$pmux") {
      // The first of a statement's cases comes last, and wins.
      for (std::size_t k = 0; k < in_.select.size(); ++k) {
        y = choose(in_.select[k], part(in_.b, k, in_.width), y);
      }
    } else if (type == "$bwmux") {
      for (std::size_t k = 0; k < y.size(); ++k) y[k] = aig_.choose(in_.select[k], in_.b[k], y[k]);
    } else if (type == "$bmux") {
      for (std::size_t k = in_.select.size(); k-- > 0;) {
        y = choose(in_.select[k], part(y, 1, y.size() / 2), part(y, 0, y.size() / 2));
      }
    } else if (type == "$demux") {
      y.clear();
      for (std::size_t index = 0; y.size() < in_.width; ++index) {
        const Literal is_chosen = equals(aig_, in_.select, index);
        for (const Literal bit : in_.a) y.push_back(aig_.both(is_chosen, bit));
      }
    } else {
      return std::nullopt;
    }
    return y;
  }

 private:
  using Gate = Literal (Aig::*)(Literal, Literal);

  /// A word of the result's width. Synthesis may give each bit a value of its own, so each is a
  /// leaf.
  Bits undefined_word(std::string_view reason) const {
    Bits word(in_.width);
    for (Literal& bit : word) bit = in_.undefined(reason);
    return word;
  }

  Bits bitwise(Gate gate, Bits a, const Bits& b) {
    for (std::size_t k = 0; k < a.size(); ++k) a[k] = (aig_.*gate)(a[k], b[k]);
    return a;
  }

  Literal reduce(Gate gate, const Bits& bits) {
    Literal all = low;
    for (const Literal bit : bits) all = (aig_.*gate)(all, bit);
    return all;
  }

  Literal any(const Bits& bits) { return reduce(&Aig::either, bits); }

  Bits choose(Literal condition, const Bits& then, Bits otherwise) {
    for (std::size_t k = 0; k < then.size(); ++k) {
      otherwise[k] = aig_.choose(condition, then[k], otherwise[k]);
    }
    return otherwise;
  }

  /// Depth costs nothing in software, so carries ripple. The last carry is the top bit.
  Bits sum(Bits a, const Bits& b, Literal carry) {
    for (std::size_t k = 0; k < a.size(); ++k) {
      const Literal odd = aig_.differ(a[k], b[k]);
      const Literal generated = aig_.both(a[k], b[k]);
      a[k] = aig_.differ(odd, carry);
      carry = aig_.either(generated, aig_.both(odd, carry));
    }
    a.push_back(carry);
    return a;
  }

  Bits negated_if(Literal condition, const Bits& a) {
    const Bits flipped = bitwise(&Aig::differ, a, Bits(a.size(), condition));
    return resized(sum(flipped, Bits(a.size(), low), condition), a.size());
  }

  Literal at_least(Bits a, Bits b) {
    if (is_signed_ && !a.empty()) std::swap(a.back(), b.back());
    return sum(a, inverted(b), high).back();
  }

  Bits product(const Bits& a, const Bits& b) {
    Bits total(a.size(), low);
    for (std::size_t row = 0; row < b.size(); ++row) {
      Bits addend(a.size(), low);
      for (std::size_t k = row; k < a.size(); ++k) addend[k] = aig_.both(a[k - row], b[row]);
      total = resized(sum(total, addend, low), a.size());
    }
    return total;
  }

  Bits divide(bool wants_remainder) {
    const std::size_t width = std::max({in_.a.size(), in_.b.size(), in_.width});
    const Literal a_sign = is_signed_ ? in_.a.back() : low;
    const Literal b_sign = is_signed_ ? in_.b.back() : low;
    Bits quotient = negated_if(a_sign, resized(in_.a, width, is_signed_));
    const Bits divisor = negated_if(b_sign, resized(in_.b, width, is_signed_));
    Bits remainder(width, low);
    for (std::size_t k = width; k-- > 0;) {
      remainder.insert(remainder.begin(), quotient[k]);
      const Bits difference = sum(remainder, inverted(resized(divisor, width + 1)), high);
      quotient[k] = difference.back();
      remainder = choose(quotient[k], resized(difference, width), resized(remainder, width));
    }
    const Bits y = wants_remainder ? negated_if(a_sign, remainder)
                                   : negated_if(aig_.differ(a_sign, b_sign), quotient);
    return choose(any(in_.b), resized(y, in_.width), undefined_word("a division by zero"));
  }

  Bits power() {
    const Bits base = resized(in_.a, in_.width, in_.is_a_signed);
    Bits y = resized({high}, in_.width);
    for (std::size_t k = in_.b.size(); k-- > 0;) {
      y = product(y, y);
      y = choose(in_.b[k], product(y, base), y);
    }
    if (!in_.is_b_signed) return y;
    // A negative power is 0, but of 1 and -1.
    const Literal is_minus_one = in_.is_a_signed ? inverse(any(inverted(in_.a))) : low;
    const Literal is_unit = aig_.either(is_minus_one, equals(aig_, in_.a, 1));
    const Bits fraction = choose(is_unit, y, Bits(in_.width, low));
    const Bits undefined = undefined_word("a negative power of zero");
    return choose(in_.b.back(), choose(any(in_.a), fraction, undefined), y);
  }

  Bits shifted(Bits a, const Bits& amount, bool is_left, Literal fill) {
    Literal is_past_end = low;
    for (std::size_t k = amount.size(); k-- > 0;) {
      if (k >= std::bit_width(a.size() - 1)) {
        is_past_end = aig_.either(is_past_end, amount[k]);
        continue;
      }
      const std::size_t distance = std::size_t{1} << k;
      Bits moved(a.size(), fill);
      std::copy_n(a.begin() + (is_left ? 0 : distance), a.size() - distance,
                  moved.begin() + (is_left ? distance : 0));
      a = choose(amount[k], moved, a);
    }
    return choose(is_past_end, Bits(a.size(), fill), a);
  }

  /// The bits of `a` from an index that may be negative, with zeros outside it.
  Bits window(Bits a) {
    a.resize(std::max(a.size(), in_.width), low);
    Bits right = shifted(a, in_.b, false, low);
    if (!in_.is_b_signed) return right;
    return choose(in_.b.back(), shifted(a, negated_if(high, in_.b), true, low), right);
  }

  Aig& aig_;
  const Operands& in_;
  bool is_signed_;
};

}  // namespace

std::optional<Bits> apply_operator(Aig& aig, std::string_view type, const Operands& operands) {
  Operator cell{aig, operands};
  for (const auto family : {&Operator::unary, &Operator::selection, &Operator::binary,
                            &Operator::comparison, &Operator::shift}) {
    if (const std::optional<Bits> y = (cell.*family)(type)) return resized(*y, operands.width);
  }
  return std::nullopt;
}

Literal equals(Aig& aig, const Bits& bits, std::uint64_t value) {
  Literal all = high;
  for (const Literal bit : bits) {
    all = aig.both(all, (value & 1) != 0 ? bit : inverse(bit));
    value >>= 1;
  }
  return value == 0 ? all : low;
}

Literal is_at_least(Aig& aig, const Bits& bits, std::uint64_t value) {
  Literal so_far = high;
  for (const Literal bit : bits) {
    so_far = (value & 1) != 0 ? aig.both(bit, so_far) : aig.either(bit, so_far);
    value >>= 1;
  }
  return value == 0 ? so_far : low;
}

}  // namespace axfp::frontend
