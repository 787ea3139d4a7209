// Whether a mutant behaves as the design does, by the SAT solvers of Yosys's ABC.
#pragma once

#include <cstdint>

#include "design/bit_slices.hpp"
#include "verification/mutation/mutants.hpp"

namespace axfp {

enum class Answer : std::uint8_t { same, different, unknown };

struct Proof {
  Answer answer = Answer::unknown;
  /// Where a datapath differs.
  Operation witness;
};

/// For every sequence of inputs. Answers are cached.
Answer prove_handshake(const Mutants& mutants, int number, const Context& context);

/// For every operand and every code on the mode's ports. `datapath` is the mutants'.
Proof prove_datapath(const Mutants& mutants, const Netlist& datapath, const SliceLayout& layout,
                     int number, const Context& context);

}  // namespace axfp
