// A packed unit takes a packet of operations in each clock: one for each lane, all in one mode.
// Its outputs in clock c are then the Outputs from number c * lanes on.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "design/operation.hpp"

namespace axfp {

struct Packets {
  /// Packet after packet, a slot for each lane.
  Operations slots;
  /// For each slot, the position of its operation among the given ones.
  std::vector<std::size_t> origins;
};

/// Each operation joins the open packet of its mode. One that stays short repeats its operations,
/// so that a single one runs in every lane. With one lane, nothing moves.
Packets pack(OperationSpan operations, int lanes);

}  // namespace axfp
