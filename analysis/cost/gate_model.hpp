#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analysis/cost/cell_library.hpp"
#include "analysis/cost/logic.hpp"

namespace axfp {

/// A mapped netlist in which each cell has become AND gates, inverters and plain flip-flops, as
/// AIGER has them. It still knows the netlist's own nets.
struct GateModel {
  /// Twice a variable's number, plus 1 if it is inverted. Variable 0 is the constant 0.
  using Literal = std::uint32_t;
  using Literals = std::vector<Literal>;

  struct FlipFlop {
    Literal output = 0;
    Literal next = 0;
    bool starts_set = false;
  };
  struct And {
    Literal output = 0;
    Literal left = 0;
    Literal right = 0;
  };

  std::size_t variables = 0;
  /// From the low bit up.
  std::map<std::string, Literals, std::less<>> ports;
  std::vector<FlipFlop> flip_flops;
  /// Each follows those that it reads.
  std::vector<And> gates;
  /// Every net that is no constant: "n7", "a_i[3]".
  std::map<std::string, Literal> nets;
};

/// `library` has the netlist's cells, unless they are generic.
GateModel obtain_gate_model(const Logic& logic, const std::string& netlist,
                            const CellLibrary* library, const Context& context);

}  // namespace axfp
