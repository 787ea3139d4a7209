// A mapped netlist as a graph that can be simulated, to count how often its nets toggle. Yosys
// knows what each cell of a library does, and so expands the cells into AND gates and plain
// flip-flops.
#pragma once

#include <map>
#include <string>

#include "analysis/cost/cell_library.hpp"
#include "analysis/cost/unmapped_logic.hpp"
#include "logic/graph.hpp"

namespace axfp {

struct GateModel {
  logic::Graph graph;
  std::map<std::string, logic::Bits, std::less<>> ports;
  /// Every net of the netlist that is not a constant, by names such as "n7" and "a_i[3]".
  std::map<std::string, logic::Literal> nets;
};

/// `netlist` is the Verilog of a mapping of `unmapped`. `library` defines its cells, and is null if
/// they are generic gates.
GateModel obtain_gate_model(const UnmappedLogic& unmapped, const std::string& netlist,
                            const CellLibrary* library, const Context& context);

}  // namespace axfp
