// Finds outputs that can be X, which a simulator with only 0 and 1 would hide.
//
// 1. Each X that can change neither an output nor a register, from any state, is set to 0.
// 2. From a reset on, cycle by cycle, a solver is asked whether what is still undefined can change
//    the handshake or a valid result. Once no register depends on any of it, that is a proof.
// 3. Otherwise the solver stops at a limit, and a long random simulation of two copies follows.
// 4. For an iterative unit the solver also follows a single operation, which reaches further.
#pragma once

#include <string>

#include "import/rtl/wrapper.hpp"

namespace axfp {

struct UndefinedBits {
  /// Which output can be undefined, why, and on what inputs. Empty if none was found.
  std::string fault;
  /// How far the search went, if it was cut short or the design has state. Empty after a proof.
  std::string limit;
  /// Whether the solver gave up before it had covered even one operation.
  bool is_undecided = false;
  /// A source of X that reaches a result outside the care set, although the set's gates did not
  /// exclude that operation. The solver then can't prove that it spares those inside, so each
  /// operation that runs must be checked for X by itself. Empty if there is no such source.
  std::string unproved_source;
  /// Ports inside the design that are connected at the wrong width.
  Words warnings;
};

/// Asks whether the choice of a bit that Verilog leaves open can change a valid output, or the
/// handshake. Such bits are X, Z, undriven nets, drivers that clash, loops, selects out of range,
/// division by zero, and memories and registers without a value. A race and a reset that
/// resets nothing are faults too.
///
/// Without state the answer holds for every input. With state it holds for every input and stall
/// in the first cycles after a reset. `rtl` includes the wrapper. The answer is cached.
UndefinedBits find_undefined_bits(const RtlSnapshot& rtl, const Wrapper& wrapper,
                                  const Context& context);

namespace frontend {

/// find_undefined_bits() for a loaded circuit, without the checks for races and idle resets. Its
/// messages name files as the tools saw them.
UndefinedBits search_undefined(Circuit circuit, const Wrapper& wrapper);

}  // namespace frontend
}  // namespace axfp
