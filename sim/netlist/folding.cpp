#include "sim/netlist/folding.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <array>

namespace axfp {
namespace {

/// The rows of a gate's table in which each input is set.
constexpr std::array<unsigned, 3> rows_with_input{0xAA, 0xCC, 0xF0};

std::uint8_t with_input_at(unsigned table, int input, bool value) {
  const int distance = 1 << input;
  const unsigned half = (value ? table >> distance : table) & ~rows_with_input[input];
  return static_cast<std::uint8_t>(half | half << distance);
}

std::uint8_t with_input_inverted(unsigned table, int input) {
  return static_cast<std::uint8_t>((with_input_at(table, input, false) & rows_with_input[input]) |
                                   (with_input_at(table, input, true) & ~rows_with_input[input]));
}

/// A signal of the folded netlist, or its inverse. Gates that are left with one input become these.
struct Replacement {
  Netlist::Signal signal = 0;
  bool inverted = false;
};

}  // namespace

Folder::Folder(const Netlist& netlist, std::span<const Possible> inputs) : netlist_{netlist} {
  signals_.reserve(netlist.first_gate() + netlist.gates.size());
  signals_.push_back(Possible::exactly(0));
  signals_.insert(signals_.end(), inputs.begin(), inputs.end());
  for (const auto& [table, in] : netlist.gates) {
    Possible output{0, 0};
    for (int row = 0; row < 8; ++row) {
      std::uint64_t reached = ~std::uint64_t{0};
      for (int k = 0; k < 3; ++k)
        reached &= (row >> k & 1) != 0 ? signals_[in[k]].one : signals_[in[k]].zero;
      ((table >> row & 1) != 0 ? output.one : output.zero) |= reached;
    }
    signals_.push_back(output);
  }
}

std::optional<bool> Folder::constant(Netlist::Signal signal, int which) const {
  const auto [zero, one] = signals_[signal];
  if (((zero & one) >> which & 1) != 0) return std::nullopt;
  return (one >> which & 1) != 0;
}

Netlist::Gate Folder::reduced(Netlist::Signal signal, int which) const {
  Netlist::Gate gate = netlist_.gates[signal - netlist_.first_gate()];
  for (int k = 0; k < 3; ++k) {
    if (const auto value = constant(gate.inputs[k], which))
      gate.table = with_input_at(gate.table, k, *value);
  }
  for (int k = 0; k < 3; ++k) {
    if (gate.table == with_input_at(gate.table, k, false)) gate.inputs[k] = 0;
  }
  return gate;
}

std::optional<Netlist> Folder::folded(int which, std::size_t most_gates) const {
  boost::unordered_flat_map<Netlist::Signal, Replacement> replacements;
  std::vector<Netlist::Signal> needed;
  const auto need = [&](Netlist::Signal signal) {
    if (signal >= netlist_.first_gate() && !constant(signal, which) &&
        replacements.try_emplace(signal).second)
      needed.push_back(signal);
  };
  std::ranges::for_each(netlist_.outputs, need);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t next = 0; next < needed.size(); ++next) {
    if (needed.size() > most_gates) return std::nullopt;
    std::ranges::for_each(reduced(needed[next], which).inputs, need);
  }

  Netlist to{netlist_.inputs, {}, {}};
  const auto replacement_of = [&](Netlist::Signal signal) {
    if (const auto value = constant(signal, which)) return Replacement{0, *value};
    return signal < to.first_gate() ? Replacement{signal} : replacements.at(signal);
  };
  const auto add = [&](Netlist::Gate gate) {
    to.gates.push_back(gate);
    return static_cast<Netlist::Signal>(to.first_gate() + to.gates.size() - 1);
  };
  std::ranges::sort(needed);
  for (const Netlist::Signal signal : needed) {
    Netlist::Gate gate = reduced(signal, which);
    for (int k = 0; k < 3; ++k) {
      const Replacement replacement = replacement_of(gate.inputs[k]);
      gate.inputs[k] = replacement.signal;
      if (replacement.inverted) gate.table = with_input_inverted(gate.table, k);
    }
    replacements[signal] = std::ranges::count(gate.inputs, 0U) == 2
                               ? Replacement{std::ranges::max(gate.inputs), (gate.table & 1) != 0}
                               : Replacement{add(gate)};
  }
  for (const Netlist::Signal output : netlist_.outputs) {
    const auto [signal, inverted] = replacement_of(output);
    constexpr auto inverter = static_cast<std::uint8_t>(~rows_with_input[0]);
    to.outputs.push_back(inverted ? add({inverter, {signal, 0, 0}}) : signal);
  }
  return scheduled(to);
}

}  // namespace axfp
