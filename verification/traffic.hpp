#pragma once

#include <span>
#include <vector>

#include "axfp/ports.hpp"
#include "engine/design.hpp"

namespace axfp {

/// The ports of the model in every clock of one run.
struct Traffic {
  std::vector<Inputs> inputs;
  std::vector<Outputs> outputs;
};

/// The tag that the operation at this position travels with. No two in a block share one.
constexpr std::uint64_t tag_at(std::size_t position) { return position * 0x9E37 % 0x10000; }

constexpr bool result_is_taken(const Inputs& in, const Outputs& out) {
  return (int{in.rst_n} & int{in.ready} & int{out.valid}) != 0;
}

/// Clocks the model from a reset until every operation's result has been taken, under random
/// stalls, bubbles and resets. What a reset drops is offered again. Ports that must not matter
/// carry noise. The randomness is seeded from the operations, so the same ones replay exactly.
void drive_model(const Design& design, std::span<const Operation> operations, Traffic& traffic);

}  // namespace axfp
