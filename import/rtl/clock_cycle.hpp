#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "import/rtl/shell.hpp"

namespace axfp::frontend {

/// in_ready and out_valid, where the shell has them.
Words handshake_outputs(const Shell& shell);

/// One clock cycle of a shell, from any state and with any inputs.
struct ClockCycle {
  ClockCycle(const Circuit& circuit, const Shell& shell);

  Unrolling unrolling;
  /// The registers that an output can depend on, and what each holds after the cycle.
  std::vector<std::uint32_t> registers;
  Bits next;
  Bits handshake;
  Bits outputs;
  /// Whether the inputs may be an operation of the shell's care set.
  Literal may_matter = high;
};

/// A bit in 64 independent runs.
using Lanes = std::uint64_t;

/// Runs a clock cycle's gates over and over, in 64 lanes.
class LaneSimulation {
 public:
  /// `unknown` gives what a register without a value starts with.
  LaneSimulation(const ClockCycle& cycle, const std::function<Lanes()>& unknown);

  /// `free_value` gives the inputs and the undefined bits, each port's in their order.
  void step(const std::function<Lanes(const Unrolling::Variable&)>& free_value);
  /// In the last step.
  Lanes lanes(Literal literal) const { return nodes_[node_of(literal)] ^ -Lanes{literal & 1}; }

 private:
  const ClockCycle& cycle_;
  std::vector<std::pair<std::uint32_t, Unrolling::Variable>> variables_;
  std::vector<Lanes> nodes_;
  std::vector<Lanes> state_;
};

/// Most X are defaults that no case reaches. This sets to 0 those that can change neither an output
/// nor a register, from any state, so that they need no proof in each cycle. Returns whether that
/// is all of them.
bool clear_unreachable(Circuit& circuit, const Shell& shell);

/// Runs two copies of a design on the same random inputs and stalls, but with other choices for
/// what is undefined. That reaches cycles that are too late for a solver. Describes the first valid
/// output that differs, or gives an empty text.
std::string simulate_undefined(const Circuit& circuit, const Shell& shell);

}  // namespace axfp::frontend
