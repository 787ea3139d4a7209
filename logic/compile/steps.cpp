#include "logic/compile/steps.hpp"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>

#include "logic/compile/constant_folder.hpp"

namespace axfp::logic {
namespace {

using Kind = StepList::Kind;
using Value = StepList::Value;

/// A value or its inverse. Inversions are carried along until a step can absorb them.
struct Operand {
  Value value = 0;
  bool inverted = false;

  Operand operator~() const { return {value, !inverted}; }
  friend bool operator==(Operand, Operand) = default;
};

constexpr Operand zero{};

/// Makes each distinct step once.
class StepBuilder {
 public:
  explicit StepBuilder(int inputs) { list.inputs = inputs; }

  Operand and_of(Operand x, Operand y) {
    if (x.value > y.value) std::swap(x, y);
    if (x == zero || x == ~y) return zero;
    if (x == ~zero || x == y) return y;
    if (x.inverted && y.inverted) return ~step(Kind::bit_or, x.value, y.value);
    if (y.inverted) std::swap(x, y);
    return step(x.inverted ? Kind::and_not : Kind::bit_and, x.value, y.value);
  }

  Operand or_of(Operand x, Operand y) { return ~and_of(~x, ~y); }

  Operand xor_of(Operand x, Operand y) {
    if (x.value > y.value) std::swap(x, y);
    const Value value = x.value == y.value ? 0
                        : x.value == 0     ? y.value
                                           : step(Kind::bit_xor, x.value, y.value).value;
    return {value, x.inverted != y.inverted};
  }

  /// Any function of two inputs, in one step at most. Bit x + 2 y of the table is its output.
  Operand function(unsigned table, Operand x, Operand y) {
    if ((table & 1) != 0) return ~function(~table & 15, x, y);
    const std::array<Operand, 3> plain{zero, x, y};
    switch (table) {
      case 0b0010: return and_of(x, ~y);
      case 0b0100: return and_of(~x, y);
      case 0b0110: return xor_of(x, y);
      case 0b1000: return and_of(x, y);
      case 0b1110: return or_of(x, y);
      default: return plain[table == 0 ? 0 : table == 0b1010 ? 1 : 2];
    }
  }

  /// Forgets the steps from this number on.
  void roll_back(std::size_t count) {
    for (; list.steps.size() > count; list.steps.pop_back()) known_.erase(key(list.steps.back()));
  }

  /// A value that needs no inversion, which may take a step.
  Value plain(Operand x) {
    if (x.value == 0) return x.inverted ? 1 : 0;
    return x.inverted ? step(Kind::bit_xor, 1, x.value).value : x.value;
  }

  StepList list;

 private:
  static std::uint64_t key(StepList::Step step) {
    return (std::uint64_t{step.first} << 31 | step.second) << 2 | static_cast<unsigned>(step.kind);
  }

  Operand step(Kind kind, Value first, Value second) {
    const auto [place, is_new] =
        known_.try_emplace(key({kind, first, second}), list.first_step() + list.steps.size());
    if (is_new) list.steps.push_back({kind, first, second});
    return {place->second};
  }

  boost::unordered_flat_map<std::uint64_t, Value> known_;
};

/// A gate as two functions of x and y: one for where its third input, the pivot, is clear, and one
/// for where it is set.
struct Split {
  Operand pivot, x, y;
  unsigned clear = 0;
  unsigned set = 0;

  Split(std::uint8_t table, const std::array<Operand, 3>& inputs, int at)
      : pivot{inputs[at]}, x{inputs[(at + 1) % 3]}, y{inputs[(at + 2) % 3]} {
    for (unsigned row = 0; row < 4; ++row) {
      const unsigned place = (row & 1) << (at + 1) % 3 | (row >> 1) << (at + 2) % 3;
      clear |= (table >> place & 1) << row;
      set |= (table >> (place | 1U << at) & 1) << row;
    }
  }

  Split mirrored() const {
    Split other = *this;
    other.pivot = ~pivot;
    std::swap(other.clear, other.set);
    return other;
  }

  /// Form 0 is clear ^ (pivot & (clear ^ set)), which always holds. Form 1 is
  /// clear | (pivot & set), and form 2 is set & (pivot | clear): these two hold only if `set` is 1
  /// wherever `clear` is.
  int forms() const { return (clear & ~set) == 0 ? 3 : 1; }

  Operand build(StepBuilder& builder, int form) const {
    const Operand if_clear = builder.function(clear, x, y);
    const Operand other = builder.function(form == 0 ? clear ^ set : set, x, y);
    if (form == 0) return builder.xor_of(if_clear, builder.and_of(pivot, other));
    if (form == 1) return builder.or_of(if_clear, builder.and_of(pivot, other));
    return builder.and_of(other, builder.or_of(pivot, if_clear));
  }
};

/// Takes the form that adds the fewest steps. Ties go to the latest input as the pivot, so that a
/// full adder's sum and carry share the XOR of the other two.
Operand cheapest(StepBuilder& builder, std::uint8_t table, const std::array<Operand, 3>& inputs) {
  for (int pivot = 0; pivot < 3; ++pivot) {
    if (inputs[pivot].value != 0) continue;
    const Split split{table, inputs, pivot};
    return builder.function(inputs[pivot] == zero ? split.clear : split.set, split.x, split.y);
  }
  std::array<int, 3> pivots{0, 1, 2};
  std::stable_sort(pivots.begin(), pivots.end(),
                   [&](int x, int y) { return inputs[x].value > inputs[y].value; });
  const std::size_t before = builder.list.steps.size();
  std::size_t fewest = SIZE_MAX;
  std::optional<std::pair<Split, int>> best;
  for (const int pivot : pivots) {
    const Split plain{table, inputs, pivot};
    for (const Split& split : {plain, plain.mirrored()}) {
      for (int form = 0; form < split.forms(); ++form) {
        split.build(builder, form);
        if (builder.list.steps.size() < fewest) {
          fewest = builder.list.steps.size();
          best = {split, form};
        }
        builder.roll_back(before);
      }
    }
  }
  return best.value().first.build(builder, best->second);
}

void drop_unused(StepList& list) {
  std::vector<Value> renamed(list.first_step() + list.steps.size());
  for (const Value output : list.outputs) renamed[output] = 1;
  for (std::size_t k = list.steps.size(); k-- > 0;) {
    if (renamed[list.first_step() + k] == 0) continue;
    renamed[list.steps[k].first] = renamed[list.steps[k].second] = 1;
  }
  for (Value value = 0; value < list.first_step(); ++value) renamed[value] = value;

  std::vector<StepList::Step> kept;
  for (std::size_t k = 0; k < list.steps.size(); ++k) {
    Value& name = renamed[list.first_step() + k];
    if (name == 0) continue;
    const StepList::Step& step = list.steps[k];
    name = list.first_step() + kept.size();
    kept.push_back({step.kind, renamed[step.first], renamed[step.second]});
  }
  list.steps = std::move(kept);
  for (Value& output : list.outputs) output = renamed[output];
}

}  // namespace

StepList to_steps(const Netlist& netlist, std::span<const std::optional<bool>> constants) {
  StepBuilder builder{netlist.inputs};
  std::vector<Operand> operands{zero};
  for (Value input = 0; input < constants.size(); ++input) {
    operands.push_back(constants[input] ? Operand{0, *constants[input]}
                                        : Operand{StepList::first_input + input});
  }
  for (const auto& [table, inputs] : netlist.gates) {
    operands.push_back(
        cheapest(builder, table, {operands[inputs[0]], operands[inputs[1]], operands[inputs[2]]}));
  }
  for (const Netlist::Signal output : netlist.outputs) {
    const Value value = builder.plain(operands[output]);
    builder.list.outputs.push_back(value);
  }
  drop_unused(builder.list);
  return std::move(builder.list);
}

StepList to_lookups(const Netlist& netlist, std::span<const std::optional<bool>> constants) {
  std::vector<PossibleValues> inputs;
  for (const std::optional<bool> constant : constants)
    inputs.push_back(constant ? PossibleValues::exactly(*constant ? 1 : 0) : PossibleValues{});
  const Netlist folded = ConstantFolder{netlist, inputs}.folded(0);

  // A netlist has no signal for all ones.
  const auto value_of = [](Netlist::Signal signal) { return signal == 0 ? 0 : signal + 1; };
  StepList list{.inputs = folded.inputs};
  for (const auto& [table, in] : folded.gates)
    list.steps.push_back({Kind::lookup, value_of(in[0]), value_of(in[1]), value_of(in[2]), table});
  for (const Netlist::Signal output : folded.outputs) list.outputs.push_back(value_of(output));
  return list;
}

}  // namespace axfp::logic
