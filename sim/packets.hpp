// A packed unit takes a packet of operations in each clock: one for each lane, all in one mode.
// Its ports in clock c are then the Inputs and Outputs from number c * lanes on.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/operation.hpp"

namespace axfp {

struct Packets {
  /// Packet after packet, a slot for each lane.
  std::vector<Operation> slots;
  /// For each slot, the position of its operation among the given ones.
  std::vector<std::size_t> origins;
};

/// Each operation joins the open packet of its mode. One that stays short repeats its operations,
/// so that a single one runs in every lane. With one lane, nothing moves.
Packets pack(std::span<const Operation> operations, int lanes);

}  // namespace axfp
