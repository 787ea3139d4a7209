#include "analysis/search/gate_builder.hpp"

#include <algorithm>

#include "analysis/search/network.hpp"

namespace axfp::search {

using logic::Bits;

GateBuilder::GateBuilder(int mant) : mant_{mant}, depths_(1 + 2 * mant) { add_inputs(2 * mant); }

Literal GateBuilder::bit(int operand, int place) const {
  if (place <= 0 || place > mant_) return place == 0 ? high : low;
  return 2 * (1 + operand * mant_ + mant_ - place);
}

/// The sum reuses the carry's gate, so that a full adder takes seven gates.
GateBuilder::SumAndCarry GateBuilder::half_add(Literal a, Literal b) {
  const Literal carry = and_of(a, b);
  return {and_of(inverse(carry), or_of(a, b)), carry};
}

int GateBuilder::depth(Literal literal) {
  while (depths_.size() < size()) {
    const auto [x, y] = gate(depths_.size());
    depths_.push_back(1 + std::max(depths_[node_of(x)], depths_[node_of(y)]));
  }
  return depths_[node_of(literal)];
}

Bits GateBuilder::sum(BitHeap heap, bool has_prefix_adder) {
  const std::size_t rows = has_prefix_adder ? 2 : 1;
  for (int column = 0; column < BitHeap::width; ++column) {
    Bits& bits = heap.columns[column];
    if ((heap.constant >> column & 1) != 0) bits.push_back(high);
    const auto take_earliest = [&] {
      const auto earliest = std::ranges::min_element(bits, {}, [&](Literal x) { return depth(x); });
      const Literal taken = *earliest;
      bits.erase(earliest);
      return taken;
    };
    while (bits.size() > rows) {
      const bool is_full = bits.size() > rows + 1;
      const Literal first = take_earliest();
      SumAndCarry result = half_add(first, take_earliest());
      if (is_full) {
        const SumAndCarry second = half_add(result.sum, take_earliest());
        result = {second.sum, or_of(result.carry, second.carry)};
      }
      bits.push_back(result.sum);
      if (column + 1 < BitHeap::width && result.carry != low)
        heap.columns[column + 1].push_back(result.carry);
    }
    bits.resize(2, low);
  }
  return prefix_sum(heap);
}

/// Sklansky's prefix adder. If the second row is all zeros, it folds to wires.
Bits GateBuilder::prefix_sum(const BitHeap& two_rows) {
  Bits sums;
  Bits generates;
  for (const Bits& bits : two_rows.columns) {
    const auto [sum, carry] = half_add(bits[0], bits[1]);
    sums.push_back(sum);
    generates.push_back(carry);
  }
  Bits propagates = sums;
  for (int span = 1; span < BitHeap::width; span *= 2) {
    for (int column = 0; column < BitHeap::width; ++column) {
      if ((column & span) == 0) continue;
      const int below = column / span * span - 1;
      generates[column] = or_of(generates[column], and_of(propagates[column], generates[below]));
      propagates[column] = and_of(propagates[column], propagates[below]);
    }
  }
  for (int column = 1; column < BitHeap::width; ++column)
    sums[column] = half_add(sums[column], generates[column - 1]).sum;
  return sums;
}

Bits GateBuilder::clamped(Bits value) {
  constexpr int units = BitHeap::units;
  const Literal is_large = and_of(value[units + 2], inverse(value[units + 1]));
  const Literal is_in_range =
      and_of(inverse(value[units + 2]), or_of(value[units + 1], value[units]));
  for (Literal& bit : value) {
    if (bit != low) bit = or_of(is_large, and_of(is_in_range, bit));
  }
  value[units] = or_of(value[units], inverse(is_in_range));
  return value;
}

GateCore GateBuilder::core_with(const Bits& value) const {
  GateCore core{*this};
  const auto top = value.begin() + GateCore::value_bits;
  core.graph.outputs.assign(top - core.output_count(), top);
  return Network{core, 0}.core();
}

}  // namespace axfp::search
