#include "luts/gate_core.hpp"

#include <utility>

#include "logic/lookup_mapping.hpp"
#include "logic/words.hpp"
#include "luts/gate_multiplier.hpp"

namespace axfp {

GateCore::GateCore(int fraction_bits) : GateCorePorts{fraction_bits}, is_nor(first_gate()) {
  graph.add_inputs(2 * mant);
}

GateCore::GateCore(logic::Graph function)
    : GateCorePorts{static_cast<int>(function.inputs().size() / 2)},
      graph{std::move(function)},
      is_nor(graph.size()) {}

logic::Literal GateCore::add(Gate gate) {
  is_nor.push_back(gate.is_nor);
  return graph.add_gate({gate.a, gate.b});
}

int depth_of(const GateCore& core) {
  std::vector<int> depths(core.graph.size());
  for (std::uint32_t node = core.first_gate(); node < depths.size(); ++node) {
    const auto [x, y] = core.graph.gate(node);
    depths[node] = 1 + std::max(depths[logic::node_of(x)], depths[logic::node_of(y)]);
  }
  return std::ranges::max(depths);
}

std::vector<bool> read_nodes(const GateCore& core) {
  std::vector<bool> is_read(core.graph.size());
  for (std::uint32_t node = core.first_gate(); node < is_read.size(); ++node)
    is_read[logic::node_of(core.gate(node).a)] = is_read[logic::node_of(core.gate(node).b)] = true;
  for (const logic::Literal output : core.graph.outputs) is_read[logic::node_of(output)] = true;
  return is_read;
}

GateCore narrowed(const GateCore& core) {
  // With fewer bits, a core would have fewer outputs.
  constexpr int least_mant = GateCore::value_bits / 2 - 1;
  const std::vector<bool> is_read = read_nodes(core);
  int dropped = 0;
  while (core.mant - dropped > least_mant && !is_read[1 + dropped] &&
         !is_read[1 + core.mant + dropped])
    ++dropped;

  const auto moved = [&](logic::Literal literal) {
    const auto node = static_cast<int>(logic::node_of(literal));
    return literal - 2 * (node > core.mant ? 2 * dropped : node > 0 ? dropped : 0);
  };
  GateCore narrow{core.mant - dropped};
  for (std::uint32_t node = core.first_gate(); node < core.graph.size(); ++node) {
    const auto [a, b, is_nor] = core.gate(node);
    narrow.add({moved(a), moved(b), is_nor});
  }
  for (const logic::Literal output : core.graph.outputs)
    narrow.graph.outputs.push_back(moved(output));
  return narrow;
}

logic::Graph product_gates(const GateCore& core, bool is_swapped) {
  logic::Graph gates;
  logic::Bits i = logic::resized(gates.add_inputs(core.mant + 1), core.mant);
  logic::Bits j = logic::resized(gates.add_inputs(core.mant + 1), core.mant);
  if (is_swapped) std::swap(i, j);
  gates.outputs = logic::joined(logic::Bits(2 * core.mant + 2 - core.output_count(), logic::low),
                                instantiate(core.graph, logic::joined(i, j), gates));
  return gates;
}

SharedMultiplier multiplier_of(const GateCore& core, bool is_swapped) {
  return gate_multiplier(logic::mapped_to_lookups(product_gates(core, is_swapped)),
                         {core.mant + 1, core.mant + 1}, "a core of gates");
}

}  // namespace axfp
