#include "import/rtl/clearing_level.hpp"

#include <map>

namespace axfp::frontend {

ClearingLevels::ClearingLevels(Unrolling& unrolling, const Bits& outputs,
                               const std::vector<const Circuit::Register*>& registers)
    : outputs_{unrolling.values(outputs, 0)}, unrolling_{unrolling} {
  for (const Circuit::Register* bit : registers) {
    if (bit->is_latch) continue;
    registers_.push_back({unrolling.value(bit->state, 0), unrolling.value(bit->next, 0),
                          unrolling.value(bit->reset, 0)});
  }
}

bool ClearingLevels::passes_operands(const Bits& values) const {
  const Graph& gates = unrolling_.gates();
  std::map<std::uint32_t, Literal> loaded;
  for (const Register& bit : registers_) loaded[node_of(bit.held)] = bit.next;
  std::vector<bool> is_seen(gates.size());
  for (Bits pending = outputs_; !pending.empty();) {
    const std::uint32_t node = node_of(values[node_of(pending.back())]);
    pending.pop_back();
    if (node == 0 || is_seen[node]) continue;
    is_seen[node] = true;
    if (!gates.is_leaf(node)) {
      pending.insert(pending.end(), {gates.gate(node).x, gates.gate(node).y});
    } else if (loaded.contains(node)) {
      pending.push_back(loaded[node]);
    } else if (const Unrolling::Variable& leaf = unrolling_.variable(node);
               leaf.kind == Unrolling::Variable::input &&
               unrolling_.circuit().ports[leaf.index].bits.size() > 1) {
      return true;
    }
  }
  return false;
}

ClearingLevels::Effect ClearingLevels::effect_of(Literal input, bool level) const {
  // A reset may pass through a synchroniser, and then through a register or two more.
  constexpr int clocks = 5;
  const Graph& gates = unrolling_.gates();
  // What each node comes down to: a constant, one of its inputs, or else itself.
  Bits values(gates.size());
  for (std::uint32_t node = 0; node < gates.size(); ++node) values[node] = 2 * node;
  values[node_of(input)] = Literal{level};
  const auto value = [&](Literal literal) {
    return logic::with_sign_of(literal, values[node_of(literal)]);
  };

  std::vector<Fate> fates(registers_.size());
  for (int clock = 0; clock < clocks; ++clock) {
    for (std::uint32_t node = 1; node < gates.size(); ++node) {
      if (gates.is_leaf(node)) continue;
      const Literal x = value(gates.gate(node).x);
      const Literal y = value(gates.gate(node).y);
      values[node] = x == low || y == low ? low : x == high ? y : y == high ? x : 2 * node;
    }
    for (std::size_t k = 0; k < registers_.size(); ++k) {
      const auto [held, next, asynchronous_reset] = registers_[k];
      fates[k] = is_constant(value(next)) || value(asynchronous_reset) == high ? Fate::is_known
                 : value(next) == held ? Fate::keeps_its_value
                                       : Fate::loads_data;
      if (is_constant(value(next))) values[node_of(held)] = value(next);
    }
  }
  return {fates, passes_operands(values)};
}

std::optional<bool> ClearingLevels::of(Literal input) const {
  const auto [while_high, high_passes] = effect_of(input, true);
  const auto [while_low, low_passes] = effect_of(input, false);
  if (high_passes != low_passes) return low_passes;
  bool high_clears = false;
  bool low_clears = false;
  for (std::size_t k = 0; k < registers_.size(); ++k) {
    high_clears |= while_high[k] == Fate::is_known && while_low[k] == Fate::loads_data;
    low_clears |= while_low[k] == Fate::is_known && while_high[k] == Fate::loads_data;
  }
  return high_clears == low_clears ? std::nullopt : std::optional{high_clears};
}

}  // namespace axfp::frontend
