// Graphs and netlists for the tests of logic/, and evaluators that share no code with it.
#pragma once

#include <gmock/gmock.h>

#include <random>
#include <vector>

#include "logic/graph.hpp"
#include "logic/netlist.hpp"

namespace axfp::logic {

/// Each gate reads any two earlier nodes. The last four gates are the outputs.
inline Graph random_graph(int inputs, int gates, std::mt19937& random) {
  Graph graph;
  graph.add_inputs(inputs);
  for (int k = 0; k < gates; ++k) {
    const Literal x = random() % (2 * graph.size());
    const Literal y = random() % (2 * graph.size());
    const Literal gate = random() % 2 == 0 ? graph.xor_of(x, y) : graph.or_of(x, y);
    if (k >= gates - 4) graph.outputs.push_back(gate);
  }
  return graph;
}

/// Bit k of `inputs` is input k, and likewise for the result.
inline std::uint64_t plain_outputs(const Graph& graph, std::uint64_t inputs) {
  std::vector<std::uint64_t> values(graph.size());
  const auto value = [&](Literal literal) { return values[literal / 2] ^ (literal % 2); };
  for (std::uint32_t node = 1; node < graph.size(); ++node) {
    values[node] = graph.is_leaf(node) ? inputs >> graph.index_of(node) & 1
                                       : value(graph.gate(node).x) & value(graph.gate(node).y);
  }
  std::uint64_t outputs = 0;
  for (std::size_t k = 0; k < graph.outputs.size(); ++k) outputs |= value(graph.outputs[k]) << k;
  return outputs;
}

inline std::vector<bool> plain_outputs(const Netlist& netlist, std::uint32_t inputs) {
  std::vector<bool> signals{false};
  for (int input = 0; input < netlist.inputs; ++input)
    signals.push_back((inputs >> input & 1) != 0);
  for (const auto& [table, in] : netlist.gates) {
    const int row = int{signals[in[0]]} + 2 * int{signals[in[1]]} + 4 * int{signals[in[2]]};
    signals.push_back((table >> row & 1) != 0);
  }
  std::vector<bool> outputs;
  outputs.reserve(netlist.outputs.size());
  for (const Netlist::Signal output : netlist.outputs) outputs.push_back(signals[output]);
  return outputs;
}

inline std::uint64_t number_of(const std::vector<bool>& bits) {
  std::uint64_t number = 0;
  for (std::size_t k = 0; k < bits.size(); ++k) number |= std::uint64_t{bits[k]} << k;
  return number;
}

}  // namespace axfp::logic
