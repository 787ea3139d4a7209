// The two halves of a mutant that the proofs compare with the design's, each as a graph.
//
// Every register of a unit moves an operation's tag and its data together. So a mutant is harmless
// if its handshake and tags are the design's in every sequence of stalls and resets, and if its
// logic, with wires for the registers, is the design's on every input.
#pragma once

#include <optional>
#include <vector>

#include "logic/graph.hpp"
#include "verification/mutation/mutants.hpp"

namespace axfp {

/// Mutant 0 is the design as it is.
class MutantGates {
 public:
  /// Throws InputError if the design's data goes round a loop, or through a latch or a memory.
  MutantGates(const Design& design, const Mutants& mutants);

  /// It has registers, which start at 0 unless the RTL says otherwise. Its inputs are rst_ni,
  /// valid_i, ready_i and the tag, and the operands are 0. Its outputs are ready_o, valid_o, and
  /// the tag while that is valid.
  logic::Graph handshake(int number) const;

  /// Its inputs are the operands, all three bits of rm_i, ftz and the tag. Its outputs are the
  /// result and the flags, and a tag that comes out changed raises flag 08.
  logic::Graph datapath(int number) const;
  /// The operation for some inputs on which a mutant's datapath is not the design's.
  Operation witness(int number, std::vector<bool> inputs) const;

  /// The datapath with just the inputs that a netlist engine drives. Nothing if its outputs may
  /// depend on the tag, which is not among those.
  std::optional<logic::Graph> datapath_for_engine(int number) const;

 private:
  Design design_;
  /// In both of these the selector's bits are the last inputs.
  logic::Graph handshakes_;
  logic::Graph datapaths_;
};

}  // namespace axfp
