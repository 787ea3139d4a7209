// Which signals of a netlist wait in memory, and when, if it has more alive than registers.
#pragma once

#include <cstddef>
#include <vector>

#include "sim/netlist/netlist.hpp"

namespace axfp {

struct Spills {
  struct Move {
    Netlist::Signal signal;
    int slot;
    bool is_store;
  };

  /// What moves before each gate, and last before the outputs are read.
  std::vector<std::vector<Move>> before;
  int slots = 0;
};

/// Keeps about `registers` signals out of memory, and evicts the one that is needed last. The
/// inputs start in registers.
Spills plan_spills(const Netlist& netlist, std::size_t registers);

}  // namespace axfp
