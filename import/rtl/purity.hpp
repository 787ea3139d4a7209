// The proof that a pipeline is a pure function of its inputs, so that its registers can be replaced
// by wires.
//
// 1. It simulates the reset. That gives the latency, and the state in which the first operation is
//    taken.
// 2. It finds the registers that never leave the value which they have in that state. All the
//    others may start with any value.
// 3. If the outputs `latency` cycles later depend on that first cycle's inputs alone, they do so in
//    every cycle, since every cycle is such a start.
// 4. If they don't, some registers may go round a short cycle, as a ring buffer's pointer does.
//    Each of their states then gets a proof of its own, and all must give the same function.
#pragma once

#include <vector>

#include "import/rtl/wrapper.hpp"
#include "support/error.hpp"

namespace axfp::frontend {

/// The outputs as a function of one cycle's inputs.
struct PureFunction {
  /// It has no registers. Its inputs and outputs are the bits of the wrapper's, end to end.
  Graph gates;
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
/// Undefined bits are 0 in the function. If the wrapper has a care set they are taken to be
/// harmless, which find_undefined_bits must show.
///
/// If `only_for` lists values of the input bits, the proof covers only those.
PureFunction prove_pure(const Circuit& circuit, const Wrapper& wrapper,
                        const std::vector<std::vector<bool>>& only_for = {});

}  // namespace axfp::frontend
