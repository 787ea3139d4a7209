// The second half of synthesis: from logic to gates, by ABC.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "analysis/cost/cell_library.hpp"
#include "analysis/cost/unmapped_logic.hpp"

namespace axfp {

struct Recipe {
  /// ABC's commands, with commas for blanks.
  std::string_view commands = "dc2;map";
  /// If not 0, the seed of a shuffle that ABC's input gets first. The logic stays the same.
  int shuffle = 0;
};

/// The recipes that are tried to meet a clock period, roughly from the smallest result to the
/// fastest.
inline constexpr std::array<Recipe, 6> period_recipes{
    {{"dc2;dch;amap,-m"},
     {"dc2;&get,-n;&dch;&nf,-R,25;&put"},
     {},
     {"dc2;&get,-n;&st;&sopb;&st;&dch;&nf;&put"},
     {"&get,-n;&st;&sopb;&st;&dch;&nf;&put"},
     {"if,-g;strash;dch;map;strash;if,-g;strash;dch;map"}}};

struct Mapping {
  Recipe recipe;
  double area = 0;
  /// The delay of the longest path between registers and ports, without the registers' own times.
  double delay = 0;
  /// Verilog with the module's own ports. Its other nets are n0, n1..., and its cells g0, g1...
  std::string netlist;
  std::string script;
  std::string yosys_version;
};

/// Maps to the cells of `library`, or if that is null to NAND, NOR and NOT gates.
Mapping obtain_mapping(const UnmappedLogic& unmapped, const CellLibrary* library, Recipe recipe,
                       const Context& context);

}  // namespace axfp
