#include "import/rtl/circuit/operators.hpp"

#include <algorithm>

#include "logic/words.hpp"

namespace axfp::frontend {
namespace {

using logic::inverted;
using logic::resized;

/// Word `index` of several that lie end to end.
Bits part(const Bits& bits, std::size_t index, std::size_t width) {
  return {bits.begin() + index * width, bits.begin() + (index + 1) * width};
}

class Operator {
 public:
  Operator(Graph& gates, const Operands& operands)
      : gates_{gates}, in_{operands}, is_signed_{in_.is_a_signed && in_.is_b_signed} {}

  std::optional<Bits> unary(std::string_view type) {
    Bits a = resized(in_.a, in_.width, in_.is_a_signed);
    if (type == "$buf" || type == "$pos") return a;
    if (type == "$not") return inverted(a);
    if (type == "$neg") return negated_if(gates_, high, a);
    if (type == "$reduce_or" || type == "$reduce_bool") return Bits{any(in_.a)};
    if (type == "$logic_not") return Bits{inverse(any(in_.a))};
    if (type == "$reduce_and") return Bits{reduce_and(gates_, in_.a)};
    if (type == "$reduce_xor") return Bits{reduce_xor(gates_, in_.a)};
    if (type == "$reduce_xnor") return Bits{inverse(reduce_xor(gates_, in_.a))};
    return std::nullopt;
  }

  std::optional<Bits> binary(std::string_view type) {
    const Bits a = resized(in_.a, in_.width, is_signed_);
    const Bits b = resized(in_.b, in_.width, is_signed_);
    if (type == "$and") return and_of(gates_, a, b);
    if (type == "$or") return or_of(gates_, a, b);
    if (type == "$xor") return xor_of(gates_, a, b);
    if (type == "$xnor") return inverted(xor_of(gates_, a, b));
    if (type == "$add") return add(gates_, a, b);
    if (type == "$sub") return add(gates_, a, inverted(b), high);
    if (type == "$mul") return multiply(gates_, a, b);
    if (type == "$div" || type == "$mod") return divide(type == "$mod");
    if (type == "$pow") return power();
    if (type != "$logic_and" && type != "$logic_or") return std::nullopt;
    const Literal a_holds = any(in_.a);
    const Literal b_holds = any(in_.b);
    return Bits{type == "$logic_or" ? gates_.or_of(a_holds, b_holds)
                                    : gates_.and_of(a_holds, b_holds)};
  }

  std::optional<Bits> comparison(std::string_view type) {
    const std::size_t width = std::max(in_.a.size(), in_.b.size());
    const Bits a = resized(in_.a, width, is_signed_);
    const Bits b = resized(in_.b, width, is_signed_);
    if (type == "$ne" || type == "$nex") return Bits{inverse(equals(gates_, a, b))};
    if (type == "$eq" || type == "$eqx") return Bits{equals(gates_, a, b)};
    if (type == "$ge") return Bits{is_at_least(gates_, a, b, is_signed_)};
    if (type == "$le") return Bits{is_at_least(gates_, b, a, is_signed_)};
    if (type == "$lt") return Bits{inverse(is_at_least(gates_, a, b, is_signed_))};
    if (type == "$gt") return Bits{inverse(is_at_least(gates_, b, a, is_signed_))};
    return std::nullopt;
  }

  std::optional<Bits> shift(std::string_view type) {
    const Bits a = resized(in_.a, std::max(in_.a.size(), in_.width), in_.is_a_signed);
    if (type == "$shl" || type == "$sshl") return shift_left(gates_, a, in_.b);
    if (type == "$shr") return shift_right(gates_, a, in_.b);
    if (type == "$sshr") return shift_right(gates_, a, in_.b, in_.is_a_signed ? a.back() : low);
    if (type == "$shift") return window(a);
    if (type != "$shiftx") return std::nullopt;
    const Bits is_in_range = window(Bits(in_.a.size(), high));
    const Bits selected = window(in_.a);
    Bits y = undefined_word("a select that is out of range");
    for (std::size_t k = 0; k < y.size(); ++k) y[k] = gates_.mux(is_in_range[k], selected[k], y[k]);
    return y;
  }

  std::optional<Bits> selection(std::string_view type) {
    Bits y = in_.a;
    if (type == "$mux" || type == "$pmux") {
      // Yosys lists a case statement's items from the last to the first, and the first one wins.
      for (std::size_t k = 0; k < in_.select.size(); ++k) {
        y = mux(gates_, in_.select[k], part(in_.b, k, in_.width), y);
      }
    } else if (type == "$bwmux") {
      for (std::size_t k = 0; k < y.size(); ++k) y[k] = gates_.mux(in_.select[k], in_.b[k], y[k]);
    } else if (type == "$bmux") {
      for (std::size_t k = in_.select.size(); k-- > 0;) {
        y = mux(gates_, in_.select[k], part(y, 1, y.size() / 2), part(y, 0, y.size() / 2));
      }
    } else if (type == "$demux") {
      y.clear();
      for (std::size_t index = 0; y.size() < in_.width; ++index) {
        const Literal is_chosen = equals(gates_, in_.select, index);
        for (const Literal bit : in_.a) y.push_back(gates_.and_of(is_chosen, bit));
      }
    } else {
      return std::nullopt;
    }
    return y;
  }

 private:
  /// A word of the result's width. Synthesis may give each bit a value of its own, so each is a
  /// leaf.
  Bits undefined_word(std::string_view reason) const {
    Bits word(in_.width);
    for (Literal& bit : word) bit = in_.undefined(reason);
    return word;
  }

  Literal any(const Bits& bits) { return reduce_or(gates_, bits); }

  Bits divide(bool wants_remainder) {
    const std::size_t width = std::max({in_.a.size(), in_.b.size(), in_.width});
    const Literal a_sign = is_signed_ ? in_.a.back() : low;
    const Literal b_sign = is_signed_ ? in_.b.back() : low;
    const Bits dividend = negated_if(gates_, a_sign, resized(in_.a, width, is_signed_));
    const Bits divisor = negated_if(gates_, b_sign, resized(in_.b, width, is_signed_));
    const auto [quotient, remainder] = logic::divide(gates_, dividend, divisor);
    const Bits y = wants_remainder ? negated_if(gates_, a_sign, remainder)
                                   : negated_if(gates_, gates_.xor_of(a_sign, b_sign), quotient);
    const Bits undefined = undefined_word("a division by zero");
    return mux(gates_, any(in_.b), resized(y, in_.width), undefined);
  }

  Bits power() {
    const Bits base = resized(in_.a, in_.width, in_.is_a_signed);
    Bits y = resized({high}, in_.width);
    for (std::size_t k = in_.b.size(); k-- > 0;) {
      y = multiply(gates_, y, y);
      y = mux(gates_, in_.b[k], multiply(gates_, y, base), y);
    }
    if (!in_.is_b_signed) return y;
    // A negative power is 0, unless the base is 1 or -1.
    const Literal is_minus_one = in_.is_a_signed ? reduce_and(gates_, in_.a) : low;
    const Literal is_unit = gates_.or_of(is_minus_one, equals(gates_, in_.a, 1));
    const Bits fraction = mux(gates_, is_unit, y, Bits(in_.width, low));
    const Bits undefined = undefined_word("a negative power of zero");
    return mux(gates_, in_.b.back(), mux(gates_, any(in_.a), fraction, undefined), y);
  }

  /// The bits of `a` from an index that may be negative, with zeros outside it.
  Bits window(Bits a) {
    a.resize(std::max(a.size(), in_.width), low);
    Bits right = shift_right(gates_, a, in_.b);
    if (!in_.is_b_signed) return right;
    return mux(gates_, in_.b.back(), shift_left(gates_, a, negated_if(gates_, high, in_.b)), right);
  }

  Graph& gates_;
  const Operands& in_;
  bool is_signed_;
};

}  // namespace

std::optional<Bits> apply_operator(Graph& gates, std::string_view type, const Operands& operands) {
  Operator cell{gates, operands};
  for (const auto family : {&Operator::unary, &Operator::selection, &Operator::binary,
                            &Operator::comparison, &Operator::shift}) {
    if (const std::optional<Bits> y = (cell.*family)(type)) return resized(*y, operands.width);
  }
  return std::nullopt;
}

}  // namespace axfp::frontend
