// A core made of NAND gates, NOR gates and inverters: what a search finds, and what the shipped
// cores are. Its function is a graph, and each of the graph's gates is marked as a NAND or a NOR.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "logic/graph.hpp"

namespace axfp {

// Only declared, since luts/multiplier.hpp includes text formatting that nvcc can't compile.
class IntegerMultiplier;

/// The ports of a core that multiplies two significands with `mant` fraction bits each. The inputs
/// are the bits of the fractions i and j, and the outputs the top bits of the product, each lowest
/// first.
struct GateCorePorts {
  /// Products are Q2.14: any bits below those are 0.
  static constexpr int value_bits = 16;
  static constexpr std::uint32_t one = 1U << (value_bits - 2);

  int mant = 0;

  /// Node 0 is the constant, and the inputs follow it.
  std::uint32_t first_gate() const { return 1 + 2 * mant; }
  int output_count() const { return std::min(2 * mant + 2, value_bits); }
  /// The weight of an output, in Q2.14.
  std::uint16_t weight_of(int output) const { return 1 << (value_bits - output_count() + output); }

  friend bool operator==(GateCorePorts, GateCorePorts) = default;
};

struct GateCore : GateCorePorts {
  static constexpr int min_mant = 2;
  static constexpr int max_mant = 14;
  /// The most gates that a core read from a file may have.
  static constexpr std::size_t max_gates = 8192;

  static constexpr int gate_transistors = 4;
  static constexpr int inverter_transistors = 2;

  /// A gate's node is a & b, however it is built.
  struct Gate {
    logic::Literal a = logic::low;
    logic::Literal b = logic::low;
    /// A NOR takes the complements of a and b and gives the node. A NAND takes them as they are
    /// and gives its complement. The other polarity costs an inverter.
    bool is_nor = false;
  };

  /// A core with its inputs, and no gates or outputs yet.
  explicit GateCore(int fraction_bits);
  /// A core that builds every gate of the graph as a NAND. The graph's first nodes must be its
  /// inputs.
  explicit GateCore(logic::Graph function);

  /// Returns the new node's literal. Nothing is folded or shared.
  logic::Literal add(Gate gate);
  Gate gate(std::uint32_t node) const {
    return {graph.gate(node).x, graph.gate(node).y, is_nor[node]};
  }
  std::size_t gate_count() const { return graph.size() - first_gate(); }

  friend bool operator==(const GateCore&, const GateCore&) = default;

  logic::Graph graph;
  /// Gate::is_nor, for each node.
  std::vector<bool> is_nor;
};

/// For each node, whether a gate or an output reads it.
std::vector<bool> read_nodes(const GateCore& core);

/// The number of gates on its longest path, without inverters.
int depth_of(const GateCore& core);

/// The same gates with the least M, of 7 or more, that has every operand bit that they read.
GateCore narrowed(const GateCore& core);

/// The core's function from x and y, of M + 1 bits each, to the whole product. It takes the top bit
/// of each operand for 1.
logic::Graph product_gates(const GateCore& core, bool is_swapped = false);

/// The same as a multiplier.
std::shared_ptr<const IntegerMultiplier> multiplier_of(const GateCore& core,
                                                       bool is_swapped = false);

}  // namespace axfp
