// An estimate of what synthesis makes of a network.
//
// ABC's mapper first finds the least depth that the graph allows, and saves area only within that.
// On a path with no slack it builds a gate in both polarities rather than add an inverter, which
// can make a core 40% larger than its own gates are. So the search must see it.
#pragma once

#include <array>
#include <vector>

#include "analysis/search/network.hpp"

namespace axfp::search {

class Mapper {
 public:
  /// In transistors. A gate is a NAND or a NOR as the network has it, where time allows.
  int area_of(const Network& network);

 private:
  /// A node as a function of two others: bit x + 2 y of the table.
  struct Cut {
    std::array<std::uint32_t, 2> leaves{};
    unsigned table = 0;
  };

  int count_detours(const Network& network);
  void set_deadlines(const Network& network);
  int area_of_gate(const Network::Gate& gate, std::uint32_t node);

  std::vector<Cut> cuts_;
  /// By literal, in gates: when it can be ready at best, and when it must be.
  std::vector<int> earliest_;
  std::vector<int> deadlines_;
};

}  // namespace axfp::search
