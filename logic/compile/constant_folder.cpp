#include "logic/compile/constant_folder.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

namespace axfp::logic {
namespace {

std::uint8_t with_input_at(unsigned table, int input, bool value) {
  const int distance = 1 << input;
  const unsigned half = (value ? table >> distance : table) & ~Netlist::rows_with_input[input];
  return static_cast<std::uint8_t>(half | half << distance);
}

std::uint8_t with_input_inverted(unsigned table, int input) {
  return static_cast<std::uint8_t>(
      (with_input_at(table, input, false) & Netlist::rows_with_input[input]) |
      (with_input_at(table, input, true) & ~Netlist::rows_with_input[input]));
}

/// The same function in a standard form, so that equal gates look equal: each signal that matters
/// is an input once, the highest first, and the other inputs are signal 0.
Netlist::Gate canonical(const Netlist::Gate& gate) {
  Netlist::Gate to{0, gate.inputs};
  std::ranges::sort(to.inputs, std::greater{});
  std::ranges::fill(std::ranges::unique(to.inputs), 0);
  for (int row = 0; row < 8; ++row) {
    int own_row = 0;
    for (int k = 0; k < 3; ++k) {
      const auto place = std::ranges::find(to.inputs, gate.inputs[k]) - to.inputs.begin();
      own_row |= (gate.inputs[k] == 0 ? 0 : row >> place & 1) << k;
    }
    to.table |= (gate.table >> own_row & 1) << row;
  }
  for (int k = 0; k < 3; ++k) {
    if (to.inputs[k] == 0 || to.table != with_input_at(to.table, k, false)) continue;
    to.inputs[k] = 0;
    return canonical(to);
  }
  return to;
}

/// A signal of the folded netlist, or its inverse. Gates that are left with one input become these.
struct Replacement {
  Netlist::Signal signal = 0;
  bool inverted = false;
};

}  // namespace

ConstantFolder::ConstantFolder(const Netlist& netlist, std::span<const PossibleValues> inputs)
    : netlist_{netlist} {
  signals_.reserve(netlist.signals());
  signals_.push_back(PossibleValues::exactly(0));
  signals_.insert(signals_.end(), inputs.begin(), inputs.end());
  for (const auto& [table, in] : netlist.gates) {
    PossibleValues output{0, 0};
    for (int row = 0; row < 8; ++row) {
      std::uint64_t reached = ~std::uint64_t{0};
      for (int k = 0; k < 3; ++k) reached &= signals_[in[k]].can_be(row >> k);
      ((table >> row & 1) != 0 ? output.one : output.zero) |= reached;
    }
    signals_.push_back(output);
  }
}

ConstantFolder::ConstantFolder(const Netlist& netlist)
    : netlist_{netlist}, signals_(netlist.signals(), PossibleValues{0, 0}) {}

void ConstantFolder::include(const ConstantFolder& other, std::uint64_t which_ones) {
  for (std::size_t signal = 0; signal < signals_.size(); ++signal) {
    signals_[signal].zero |= (other.signals_[signal].zero & which_ones) != 0 ? 1 : 0;
    signals_[signal].one |= (other.signals_[signal].one & which_ones) != 0 ? 1 : 0;
  }
}

std::array<std::size_t, ConstantFolder::cases> ConstantFolder::sizes() const {
  std::array<std::size_t, cases> counts{};
  std::vector<std::uint64_t> needed(signals_.size());
  for (const Netlist::Signal output : netlist_.outputs) needed[output] = ~std::uint64_t{0};
  for (std::size_t signal = signals_.size(); signal-- > netlist_.first_gate();) {
    const std::uint64_t matters = needed[signal] & signals_[signal].zero & signals_[signal].one;
    if (matters == 0) continue;
    for (int which = 0; which < cases; ++which) counts[which] += matters >> which & 1;

    // An input is needed where the other two can let it through.
    const auto& [table, in] = netlist_.gate(signal);
    for (int k = 0; k < 3; ++k) {
      const int next = (k + 1) % 3;
      const int last = (k + 2) % 3;
      const unsigned lets_through = with_input_at(table, k, false) ^ with_input_at(table, k, true);
      for (int row = 0; row < 8; ++row) {
        if ((lets_through >> row & 1) == 0) continue;
        needed[in[k]] |= matters & signals_[in[next]].can_be(row >> next) &
                         signals_[in[last]].can_be(row >> last);
      }
    }
  }
  return counts;
}

std::optional<bool> ConstantFolder::constant(Netlist::Signal signal, int which) const {
  const auto [zero, one] = signals_[signal];
  if (((zero & one) >> which & 1) != 0) return std::nullopt;
  return (one >> which & 1) != 0;
}

Netlist::Gate ConstantFolder::reduced(Netlist::Signal signal, int which) const {
  Netlist::Gate gate = netlist_.gate(signal);
  for (int k = 0; k < 3; ++k) {
    if (const auto value = constant(gate.inputs[k], which))
      gate.table = with_input_at(gate.table, k, *value);
  }
  for (int k = 0; k < 3; ++k) {
    if (gate.table == with_input_at(gate.table, k, false)) gate.inputs[k] = 0;
  }
  return gate;
}

Netlist ConstantFolder::folded(int which) const {
  std::vector<bool> is_needed(signals_.size());
  const auto need = [&](Netlist::Signal signal) { is_needed[signal] = !constant(signal, which); };
  std::ranges::for_each(netlist_.outputs, need);
  std::vector<std::pair<Netlist::Signal, Netlist::Gate>> needed;
  for (Netlist::Signal signal = signals_.size(); signal-- > netlist_.first_gate();) {
    if (!is_needed[signal]) continue;
    std::ranges::for_each(needed.emplace_back(signal, reduced(signal, which)).second.inputs, need);
  }

  boost::unordered_flat_map<Netlist::Signal, Replacement> replacements;
  Netlist to{netlist_.inputs, {}, {}};
  const auto replacement_of = [&](Netlist::Signal signal) {
    if (const auto value = constant(signal, which)) return Replacement{0, *value};
    return signal < to.first_gate() ? Replacement{signal} : replacements.at(signal);
  };
  const auto add = [&](Netlist::Gate gate) {
    to.gates.push_back(gate);
    return static_cast<Netlist::Signal>(to.signals() - 1);
  };
  boost::unordered_flat_map<std::pair<std::array<Netlist::Signal, 3>, std::uint8_t>, Replacement>
      known;
  std::ranges::reverse(needed);
  for (auto& [signal, gate] : needed) {
    for (int k = 0; k < 3; ++k) {
      const Replacement replacement = replacement_of(gate.inputs[k]);
      gate.inputs[k] = replacement.signal;
      if (replacement.inverted) gate.table = with_input_inverted(gate.table, k);
    }
    gate = canonical(gate);
    const bool starts_at_one = (gate.table & 1) != 0;
    if (gate.inputs[1] == 0) {
      replacements[signal] = {gate.inputs[0], starts_at_one};
      continue;
    }
    // Constants leave many gates equal to another, or to its inverse.
    const auto [place, is_new] =
        known.try_emplace({gate.inputs, starts_at_one ? ~gate.table : gate.table});
    if (is_new) place->second = {add(gate), starts_at_one};
    replacements[signal] = {place->second.signal, place->second.inverted != starts_at_one};
  }
  for (const Netlist::Signal output : netlist_.outputs) {
    const auto [signal, inverted] = replacement_of(output);
    constexpr auto inverter = static_cast<std::uint8_t>(~Netlist::rows_with_input[0]);
    to.outputs.push_back(inverted ? add({inverter, {signal, 0, 0}}) : signal);
  }
  return scheduled(to);
}

}  // namespace axfp::logic
