// The proof about one reading of a design: no check in it fails, and it gives the netlist's
// outputs. A reading is the source as one tool sees it, with that tool's macros: see
// other_readings.hpp.
//
// 1. It goes cycle by cycle from a reset, with every legal input. Logic that the reading shares
//    with the netlist is merged, so it costs nothing.
// 2. For an iterative unit it does so again with just one operation, which reaches further.
// 3. For a design with state it then tries induction: from any state, checks that have held for
//    some cycles hold in the next.
#pragma once

#include <optional>
#include <string>

#include "import/rtl/wrapper.hpp"

namespace axfp::frontend {

struct ReadingVerdict {
  /// A check that fails, and on what inputs.
  std::string broken_check;
  /// A check that fails at least for some value of an X, and on what inputs.
  std::string check_of_x;
  /// An output that is not the netlist's, and on what inputs.
  std::string difference;
  /// Whether the solver gave up before it had covered even one operation.
  bool is_undecided = false;
  /// How many cycles after a reset are proved to have none of the three faults above.
  int proved_cycles = 0;
  /// Whether induction has proved that no check fails in any later cycle.
  bool checks_always_hold = false;

  bool has_finding() const { return !check_of_x.empty() || !difference.empty(); }
};

/// Without `legal_inputs`, every input can occur. An operation that is offered stays until it is
/// taken.
ReadingVerdict prove_reading(const Circuit& netlist, const Circuit& reading, const Wrapper& wrapper,
                             const std::optional<CareSet>& legal_inputs);

}  // namespace axfp::frontend
