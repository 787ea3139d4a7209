#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "frontend/shell.hpp"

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
