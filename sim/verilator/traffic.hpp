// Turns operations into traffic on a unit's ports, with random stalls, bubbles and resets, and
// works out which outputs are due in each clock.
#pragma once

#include <span>
#include <vector>

#include "axfp/ports.hpp"
#include "design/design.hpp"
#include "sim/verilator/simulator.hpp"

namespace axfp {

/// The inputs of one run and the outputs that are due, in every clock and lane (see
/// sim/verilator/packets.hpp).
struct Traffic {
  PortInputs inputs;
  std::vector<Outputs> outputs;
  std::size_t operations = 0;
  std::size_t lanes = 1;
  /// As Packets has them; empty with one lane.
  std::vector<std::size_t> origins;

  std::size_t clocks() const { return inputs.clocks(); }
};

/// The tag that the packet at this position travels with. No two in a block share one.
constexpr std::uint16_t tag_at(std::size_t position) {
  return static_cast<std::uint16_t>(position * 0x9E37);
}

constexpr bool result_is_taken(const Controls& in, const Outputs& out) {
  return (int{in.rst_n} & int{in.ready} & int{out.valid}) != 0;
}

/// Clocks the model from a reset until every operation's result has been taken, under random
/// stalls, bubbles and resets. What a reset drops is offered again. Ports that must not matter
/// carry noise. The randomness is seeded from the operations, so the same ones replay exactly.
void drive_model(const Design& design, OperationSpan operations, Traffic& traffic);

/// A unit with work to do may take this many clocks to accept an operation or to offer a result.
inline constexpr std::size_t max_any_latency = 4096;

/// The same for RTL of any latency, which sets the pace itself. What is due of it: each result
/// once, in order, in time, and held until it is taken. The traffic ends where it fails that.
std::optional<RtlStop> drive_rtl(const Design& design, OperationSpan operations, Simulator& rtl,
                                 Traffic& traffic, std::vector<Outputs>& rtl_outputs);

}  // namespace axfp
