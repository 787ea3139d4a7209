// Whether a mutant behaves as the design does. mutant_gates.hpp says why two proofs are enough.
//
// The datapaths have no registers, so logic/equivalence.hpp compares them. The handshakes do, and
// may differ only in states that no sequence reaches, so ABC's model checker compares those. Both
// are limited in effort and not in time, so a mutant's fate is the same on every host.
#pragma once

#include "logic/equivalence.hpp"
#include "verification/mutation/mutant_gates.hpp"

namespace axfp {

/// Any number of threads may use one. Answers are cached.
class MutantProver {
 public:
  /// The arguments must outlive it.
  MutantProver(const Mutants& mutants, const MutantGates& gates, const Context& context);

  /// For every sequence of stalls, resets and tags.
  logic::Equivalence::Verdict compare_handshake(int number) const;

  /// For every operand, every code on the mode's ports, and every tag.
  logic::Equivalence compare_datapath(int number) const;

 private:
  const Mutants& mutants_;
  const MutantGates& gates_;
  const Context& context_;
  /// The design's own.
  logic::Graph handshake_;
  logic::Graph datapath_;
};

}  // namespace axfp
