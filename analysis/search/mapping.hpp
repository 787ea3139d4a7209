// Estimates the area that synthesis gives a network, fast enough to run after every move.
//
// ABC's mapper first finds the least depth that the graph allows, and saves area only within that.
// On a path with no slack it builds a gate in both polarities rather than add an inverter, which
// can make a core 40% larger than its gates alone. The estimate imitates this: a forward pass finds
// when each signal can be ready, and a backward pass builds each gate to meet its deadline.
#pragma once

#include <array>
#include <vector>

#include "analysis/search/network.hpp"

namespace axfp::search {

class Mapper {
 public:
  /// The area in transistors. Each gate is the NAND or the NOR that the network asks for, where
  /// timing allows.
  int area_of(const Network& network);

 private:
  /// A node as a function of two leaves x and y: its value is bit x + 2 y of the truth table.
  struct Cut {
    std::array<std::uint32_t, 2> leaves{};
    unsigned table = 0;
  };

  int count_detours(const Network& network);
  void set_deadlines(const Network& network);
  int area_of_gate(const Network::Gate& gate, std::uint32_t node);

  std::vector<Cut> cuts_;
  /// For each literal, in gate delays: the earliest time that it can be ready, and the latest that
  /// it may be.
  std::vector<int> earliest_;
  std::vector<int> deadlines_;
};

}  // namespace axfp::search
