#include "frontend/clock_cycle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <random>
#include <set>
#include <tuple>

#include "frontend/logic/dependence.hpp"

namespace axfp::frontend {
namespace {

/// A bit in 64 independent runs.
using Lanes = std::uint64_t;
constexpr Lanes all_lanes = ~Lanes{0};

class TwinSimulation {
 public:
  TwinSimulation(const Circuit& circuit, const Shell& shell)
      : circuit_{circuit}, shell_{shell}, cycle_{circuit, shell}, gates_{cycle_.unrolling.gates()} {
    for (Copy& copy : copies_) {
      copy.nodes.resize(gates_.size());
      for (const Circuit::Register& bit : circuit.registers) {
        copy.state.push_back(bit.initial == 'x' ? random_() : bit.initial == '1' ? all_lanes : 0);
      }
    }
  }

  std::string run() {
    constexpr std::size_t gate_budget = 50'000'000;
    const int cycles =
        static_cast<int>(std::clamp<std::size_t>(gate_budget / gates_.size(), 100, 10'000));
    for (int cycle = shell_.reset_n.empty() ? 0 : -shell_.reset_cycles; cycle < cycles; ++cycle) {
      step(cycle >= 0);
      if (cycle < 0) continue;
      const Lanes valid = !shell_.out_valid.empty()             ? lanes(0, cycle_.handshake.back())
                          : cycle >= shell_.latency.value_or(0) ? all_lanes
                                                                : 0;
      std::string fault = difference(handshake_outputs(shell_), cycle_.handshake, all_lanes);
      if (fault.empty()) fault = difference(shell_.outputs, cycle_.outputs, valid);
      if (!fault.empty()) return fmt::format("{}, in clock cycle {} of a random run", fault, cycle);
    }
    return "";
  }

 private:
  struct Copy {
    std::vector<Lanes> nodes;
    std::vector<Lanes> state;
  };

  Lanes lanes(int copy, Literal literal) const {
    return copies_[copy].nodes[node_of(literal)] ^ -Lanes{literal & 1};
  }

  /// An operand's bit mostly repeats the one before in half of the lanes, which gives exponents
  /// of all zeros or all ones.
  Lanes input(const Unrolling::Variable& variable, bool is_running) {
    const std::string& port = circuit_.ports[variable.index].name;
    if (port == shell_.reset_n) return is_running ? all_lanes : 0;
    if (port == shell_.in_valid) return is_running ? random_() : 0;
    constexpr Lanes even_lanes = 0x5555'5555'5555'5555;
    Lanes changes = random_();
    changes &= random_() | even_lanes;
    changes &= random_() | even_lanes;
    return last_input_ ^= changes;
  }

  void step(bool is_running) {
    for (const auto& [leaf, variable] : ordered_variables_) {
      const Lanes shared =
          variable.kind == Unrolling::Variable::input ? input(variable, is_running) : 0;
      for (Copy& copy : copies_) {
        copy.nodes[leaf] = variable.kind == Unrolling::Variable::input ? shared
                           : variable.kind == Unrolling::Variable::start
                               ? copy.state[variable.index]
                               : random_();
      }
    }
    for (int copy = 0; copy < 2; ++copy) {
      for (std::uint32_t node = 1; node < gates_.size(); ++node) {
        if (gates_.is_leaf(node)) continue;
        copies_[copy].nodes[node] = lanes(copy, gates_[node].x) & lanes(copy, gates_[node].y);
      }
      for (std::size_t k = 0; k < cycle_.next.size(); ++k) {
        copies_[copy].state[cycle_.registers[k]] = lanes(copy, cycle_.next[k]);
      }
    }
  }

  std::string difference(const Words& ports, const Bits& bits, Lanes valid) const {
    const auto changed = [&](Literal literal) { return lanes(0, literal) ^ lanes(1, literal); };
    for (std::size_t k = 0; k < bits.size(); ++k) {
      const Lanes lane = std::bit_floor(changed(bits[k]) & valid);
      if (lane == 0) continue;
      std::uint32_t node = node_of(bits[k]);
      while (!gates_.is_leaf(node)) {
        node = node_of((changed(gates_[node].x) & lane) != 0 ? gates_[node].x : gates_[node].y);
      }
      const Unrolling::Variable& variable = cycle_.unrolling.variable(node);
      return fmt::format(
          "{} depends on {}", output_name(circuit_, ports, k),
          variable.kind == Unrolling::Variable::start
              ? "an X in " + circuit_.descriptions[circuit_.registers[variable.index].description]
              : describe_source(cycle_.unrolling, node));
    }
    return "";
  }

  /// Each port's bits in their order.
  std::vector<std::pair<std::uint32_t, Unrolling::Variable>> order_variables() const {
    const auto& variables = cycle_.unrolling.variables();
    std::vector<std::pair<std::uint32_t, Unrolling::Variable>> ordered{variables.begin(),
                                                                       variables.end()};
    std::ranges::stable_sort(ordered, {}, [](const auto& entry) {
      return std::tuple{entry.second.cycle, entry.second.index, entry.second.bit};
    });
    return ordered;
  }

  const Circuit& circuit_;
  const Shell& shell_;
  ClockCycle cycle_;
  const Aig& gates_;
  std::vector<std::pair<std::uint32_t, Unrolling::Variable>> ordered_variables_ = order_variables();
  std::array<Copy, 2> copies_;
  std::mt19937_64 random_;
  Lanes last_input_ = 0;
};

}  // namespace

Words handshake_outputs(const Shell& shell) {
  Words ports{shell.in_ready, shell.out_valid};
  std::erase(ports, "");
  return ports;
}

ClockCycle::ClockCycle(const Circuit& circuit, const Shell& shell)
    : unrolling{circuit, std::string(circuit.registers.size(), 'x'),
                stimulus_of({.clock = shell.clock}, 0, false)},
      handshake{unrolling.values(output_bits(circuit, handshake_outputs(shell)), 0)},
      outputs{unrolling.values(output_bits(circuit, shell.outputs), 0)} {
  for (const Circuit::Register* bit :
       circuit.registers_behind(output_bits(circuit, shell.outputs + handshake_outputs(shell)))) {
    registers.push_back(bit - circuit.registers.data());
    next.push_back(unrolling.value(bit->held, 2));
  }
}

bool clear_unreachable(Circuit& circuit, const Shell& shell) {
  using Answer = DependenceProver::Answer;
  using Variable = Unrolling::Variable;
  constexpr std::size_t max_questions = 32;
  constexpr int max_conflicts = 20'000;
  const ClockCycle cycle{circuit, shell};
  const Unrolling& unrolling = cycle.unrolling;
  Bits effects = cycle.next;
  effects.insert(effects.end(), cycle.handshake.begin(), cycle.handshake.end());
  effects.insert(effects.end(), cycle.outputs.begin(), cycle.outputs.end());

  std::set<std::uint32_t> reachable;
  const auto is_suspect = [&](std::uint32_t leaf) {
    const Variable& variable = unrolling.variable(leaf);
    return variable.kind == Variable::undefined && !reachable.contains(variable.index);
  };
  for (;;) {
    const Answer answer =
        DependenceProver{unrolling.gates(), is_suspect}.ask(effects, high, max_conflicts);
    if (answer.verdict == Answer::independent) break;
    if (answer.verdict == Answer::undecided || reachable.size() == max_questions) return false;
    reachable.insert(unrolling.variable(answer.suspect).index);
  }
  for (Circuit::Leaf& leaf : circuit.leaves) {
    if (leaf.kind == Circuit::Leaf::undefined && !reachable.contains(leaf.index)) {
      leaf = {Circuit::Leaf::net, low, leaf.index};
    }
  }
  return reachable.empty() && std::ranges::none_of(unrolling.variables(), [](const auto& entry) {
           return entry.second.kind == Variable::loop;
         });
}

std::string simulate_undefined(const Circuit& circuit, const Shell& shell) {
  return TwinSimulation{circuit, shell}.run();
}

}  // namespace axfp::frontend
