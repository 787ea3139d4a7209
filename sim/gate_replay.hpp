// Compares a design's gates with Verilator clock by clock. That shows a fault which only synthesis
// sees, even in a design that has no netlist, or in the handshake, which a netlist leaves out.
#pragma once

#include <cstdint>

#include "design/design.hpp"
#include "support/context.hpp"

namespace axfp {

/// Runs 64 stretches of random traffic through a design in Verilator, and then through its gates as
/// Yosys reads them, registers and all. That is slow, but needs no netlist. Throws RtlError if the
/// handshake or a valid result differs in any clock.
///
/// Returns the number of clocks compared, which is 0 for registers on both edges: the two tools
/// put a falling edge on different sides of a change of the inputs.
std::uint64_t replay_on_gates(const Design& design, std::uint64_t clocks_per_run,
                              const Context& context);

/// Whether replay_on_gates would compare any clock.
bool can_replay_on_gates(const Design& design, const Context& context);

}  // namespace axfp
