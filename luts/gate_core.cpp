#include "luts/gate_core.hpp"

#include <utility>

#include "logic/simulator.hpp"
#include "luts/multiplier.hpp"

namespace axfp {
namespace {

/// Entry i * 2^M + j is the product for the fractions i and j.
std::vector<std::uint32_t> products_of(const GateCore& core) {
  const int inputs = 2 * core.mant;
  const std::size_t count = std::size_t{1} << inputs;
  const int lowest_bit = inputs + 2 - core.output_count();
  std::vector<std::uint32_t> products(count);
  logic::Simulator simulator{core.graph};
  for (std::size_t first = 0; first < count; first += logic::lane_count) {
    for (int bit = 0; bit < inputs; ++bit)
      simulator.set(core.graph.inputs()[(bit + core.mant) % inputs],
                    logic::counter_bit(first, bit));
    simulator.evaluate();
    for (int bit = 0; bit < core.output_count(); ++bit) {
      const logic::Lanes lanes = simulator[core.graph.outputs[bit]];
      for (std::size_t k = 0; k < std::min<std::size_t>(logic::lane_count, count); ++k)
        products[first + k] |= (lanes >> k & 1) << (lowest_bit + bit);
    }
  }
  return products;
}

}  // namespace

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

SharedMultiplier multiplier_of(const GateCore& core) {
  const std::vector<std::uint32_t> products = products_of(core);
  const int bits = core.mant + 1;
  const std::size_t fraction = low_ones(core.mant);
  std::vector<std::uint32_t> entries(std::size_t{1} << 2 * bits);
  for (std::size_t k = 0; k < entries.size(); ++k)
    entries[k] = products[(k >> bits & fraction) << core.mant | (k & fraction)];
  return stored_multiplier({bits, bits}, std::move(entries));
}

}  // namespace axfp
