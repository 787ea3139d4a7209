// What a simulator with only 0 and 1 hides.
#pragma once

#include <string>

#include "import/rtl/shell.hpp"

namespace axfp {

struct UndefinedBits {
  /// Which output can be undefined, why, and on what inputs. Empty if none was found.
  std::string fault;
  /// How far the search went, if it was cut short or the design has state. Empty after a proof.
  std::string limit;
  /// Whether the solver gave up before it had covered even one operation.
  bool is_undecided = false;
  /// A source of X that reaches results outside the care set, which gates could not tell from those
  /// inside it. Each operation that runs must then be checked for X by itself. Empty if none does.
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
/// in the first cycles after a reset. `rtl` includes the shell. The answer is cached.
UndefinedBits find_undefined_bits(const RtlSnapshot& rtl, const Shell& shell,
                                  const Context& context);

namespace frontend {

/// The search for undefined outputs alone, in any reading of a design, and with the tools' names
/// for files.
UndefinedBits search_undefined(Circuit circuit, const Shell& shell);

}  // namespace frontend
}  // namespace axfp
