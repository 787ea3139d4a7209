// Whether two graphs without registers compute the same function, by SAT sweeping.
//
// A SAT solver can't compare two multipliers from their outputs alone. But if they are built alike,
// many signals inside one have an equal in the other, and each such pair is easy to prove once the
// pairs before it have been merged.
//
// 1. Both graphs are copied onto the same inputs, which merges the gates that they have in common.
// 2. Random simulation sorts the nodes into classes that may be equal, or each other's complements.
//    If an output differs on the way, that is the answer.
// 3. The second graph's own gates are rebuilt from the inputs on. For each, the solver is asked
//    whether it can differ from the first node of its class. If it can't, the two are merged. If it
//    can, the solver's inputs are simulated, which splits that class and usually others.
// 4. The solver gets the rest of its effort for the outputs that have not been merged.
//
// Multipliers that share few signals, such as an array and a Booth tree, stay undecided.
#pragma once

#include <cstdint>
#include <vector>

#include "logic/graph.hpp"

namespace axfp::logic {

struct Equivalence {
  enum Verdict : std::uint8_t { equivalent, different, undecided };

  Verdict verdict = undecided;
  /// If they are different: a value for each input, on which simulation has shown it.
  std::vector<bool> counterexample;
};

/// The graphs must have the same numbers of inputs and of outputs. `max_conflicts` limits the
/// solver's effort on all its questions together, so the answer does not depend on the host.
Equivalence check_equivalence(const Graph& first, const Graph& second, int max_conflicts);

}  // namespace axfp::logic
