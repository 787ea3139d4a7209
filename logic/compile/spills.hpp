// Register allocation for a netlist that has more signals alive than there are registers: which
// signals are stored to memory and loaded again, and when.
#pragma once

#include <cstddef>
#include <vector>

#include "logic/netlist.hpp"

namespace axfp::logic {

struct Spills {
  struct Move {
    Netlist::Signal signal;
    int slot;
    bool is_store;
  };

  /// The moves before each gate, and as a last entry those before the outputs are read.
  std::vector<std::vector<Move>> before;
  int slots = 0;
};

/// Keeps about `registers` signals out of memory, and evicts the one that is needed last. The
/// inputs start in registers.
Spills plan_spills(const Netlist& netlist, std::size_t registers);

}  // namespace axfp::logic
