#include "logic/simulator.hpp"

namespace axfp::logic {

Simulator::Simulator(const Graph& graph) : graph_{graph}, values_(graph.size()) {
  for (const Graph::Register& bit : graph.registers())
    set(bit.value, bit.initial.value_or(false) ? all_lanes : 0);
}

void Simulator::evaluate() {
  for (std::uint32_t node = 1; node < values_.size(); ++node) {
    if (graph_.is_leaf(node)) continue;
    const auto [x, y] = graph_.gate(node);
    values_[node] = (*this)[x] & (*this)[y];
  }
}

void Simulator::evaluate(std::span<const std::uint32_t> gates) {
  for (const std::uint32_t node : gates)
    values_[node] = (*this)[graph_.gate(node).x] & (*this)[graph_.gate(node).y];
}

void Simulator::clock() {
  // One register may load from another, so all are read before any is written.
  const std::vector<Graph::Register>& registers = graph_.registers();
  std::vector<Lanes> loaded(registers.size());
  for (std::size_t k = 0; k < registers.size(); ++k) loaded[k] = (*this)[registers[k].next];
  for (std::size_t k = 0; k < registers.size(); ++k) set(registers[k].value, loaded[k]);
}

NodeValues evaluate(const Graph& graph, const std::function<bool(std::uint32_t)>& leaf_value) {
  Simulator simulator{graph};
  for (std::uint32_t node = 1; node < graph.size(); ++node) {
    if (graph.is_leaf(node)) simulator.set(literal_of(node), leaf_value(node) ? all_lanes : 0);
  }
  simulator.evaluate();
  NodeValues values(graph.size());
  for (std::uint32_t node = 1; node < graph.size(); ++node)
    values[node] = simulator[literal_of(node)] != 0;
  return values;
}

std::vector<bool> outputs_for(const Graph& graph, const std::vector<bool>& inputs) {
  const NodeValues values =
      evaluate(graph, [&](std::uint32_t leaf) { return inputs.at(graph.index_of(leaf)); });
  std::vector<bool> outputs;
  for (const Literal output : graph.outputs) outputs.push_back(value_in(values, output));
  return outputs;
}

}  // namespace axfp::logic
