// Graphs with one planted fault, and the exhaustive comparison that tells whether it shows.
#pragma once

#include <random>

#include "logic/simulator.hpp"

namespace axfp::test {

/// One gate is stuck, has an operand inverted, or is inverted while some inputs have given values.
inline logic::Graph mutant_of(const logic::Graph& graph, std::mt19937_64& random) {
  using namespace logic;
  const std::vector<std::uint32_t> cone = graph.cone(graph.outputs);
  std::uint32_t victim = 0;
  while (victim == 0 || graph.is_leaf(victim)) victim = cone[random() % cone.size()];

  Graph mutant;
  const Bits inputs = mutant.add_inputs(graph.inputs().size());
  Literal trigger = high;
  for (const Literal input : inputs) {
    if (random() % 4 != 0) trigger = mutant.and_of(trigger, input ^ (random() % 2));
  }
  Bits images{low};
  for (std::uint32_t node = 1; node < graph.size(); ++node) {
    if (graph.is_leaf(node)) {
      images.push_back(inputs[graph.index_of(node)]);
      continue;
    }
    const Literal x = image_of(graph.gate(node).x, images);
    const Literal y = image_of(graph.gate(node).y, images);
    images.push_back(mutant.and_of(x, y));
    if (node != victim) continue;
    const Bits faults{low, x, mutant.and_of(inverse(x), y), mutant.xor_of(images.back(), trigger)};
    images.back() = faults[random() % faults.size()];
  }
  for (const Literal output : graph.outputs) mutant.outputs.push_back(image_of(output, images));
  return pruned(mutant);
}

inline bool agree_on_every_input(const logic::Graph& first, const logic::Graph& second) {
  logic::Simulator one{first};
  logic::Simulator other{second};
  const int bits = static_cast<int>(first.inputs().size());
  for (std::uint64_t index = 0; index < std::uint64_t{1} << bits; index += logic::lane_count) {
    for (int bit = 0; bit < bits; ++bit) {
      one.set(first.inputs()[bit], logic::counter_bit(index, bit));
      other.set(second.inputs()[bit], logic::counter_bit(index, bit));
    }
    one.evaluate();
    other.evaluate();
    for (std::size_t k = 0; k < first.outputs.size(); ++k) {
      if (one[first.outputs[k]] != other[second.outputs[k]]) return false;
    }
  }
  return true;
}

}  // namespace axfp::test
