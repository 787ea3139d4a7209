#pragma once

#include <vector>

#include "import/rtl/shell.hpp"
#include "support/error.hpp"

namespace axfp::frontend {

/// The outputs as a function of one cycle's inputs. The first leaves are the shell's input bits.
struct PureFunction {
  Aig gates;
  Bits inputs;
  Bits outputs;
  int latency = 0;
};

/// A design is no pure function of its inputs, or that could not be proved.
struct Impurity : InputError {
  enum Kind : std::uint8_t {
    /// It is not built as the proof needs, or an output is undefined.
    other,
    /// It would be pure at another latency.
    wrong_latency,
    /// Its inputs pass through different numbers of registers, so no latency is right.
    uneven_paths,
    /// A result can depend on other operations, or on when its own came.
    history
  };

  Impurity(Kind fault, const std::string& cause) : InputError{"{}", cause}, kind{fault} {}

  Kind kind;
};

/// Proves that, from a reset on and with no stalls, the outputs of each cycle are one fixed
/// function of the inputs `latency` cycles before. Throws Impurity, with the cause, if it can't.
///
/// It finds the registers that keep their reset value for ever, and lets all the others start with
/// any value. If the outputs `latency` cycles later depend on that first cycle's inputs alone, they
/// do so for every cycle, since each is such a start. Registers that go round a short cycle, as a
/// ring buffer's pointer does, get a proof for each of their values.
///
/// Undefined bits are 0 in the function. If the shell has a care set they are taken to be harmless,
/// which find_undefined_bits must show.
///
/// With any `only_for`, the proof holds just for those values of the input bits.
PureFunction prove_pure(const Circuit& circuit, const Shell& shell,
                        const std::vector<std::vector<bool>>& only_for = {});

}  // namespace axfp::frontend
