#pragma once

#include <vector>

#include "frontend/shell.hpp"

namespace axfp::frontend {

/// The outputs as a function of one cycle's inputs. The first leaves are the shell's input bits.
struct PureFunction {
  Aig gates;
  Bits inputs;
  Bits outputs;
  int latency = 0;
};

/// Proves that, from a reset on and with no stalls, the outputs of each cycle are one fixed
/// function of the inputs `latency` cycles before. Throws InputError, with the cause, if it can't.
///
/// It finds the registers that keep their reset value for ever, and lets all the others start with
/// any value. If the outputs `latency` cycles later depend on that first cycle's inputs alone, they
/// do so for every cycle, since each is such a start.
PureFunction prove_pure(const Circuit& circuit, const Shell& shell);

}  // namespace axfp::frontend
