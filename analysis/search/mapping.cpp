#include "analysis/search/mapping.hpp"

#include <algorithm>

namespace axfp::search {
namespace {

constexpr int never_read = 1 << 20;
/// ABC's mapper counts an inverter as 1. But its rewriting first takes away some slack, so an
/// inverter fits only where there is more.
constexpr int inverter_delay = 2;
constexpr int detour_transistors = 3;

constexpr std::array<unsigned, 2> leaf_tables{0b1010, 0b1100};
constexpr unsigned exclusive_or = 0b0110;
constexpr unsigned always = 0b1111;

}  // namespace

int Mapper::area_of(const Network& network) {
  int area = detour_transistors * count_detours(network);
  for (const Literal output : network.outputs()) area += network.price_of_output(output);
  set_deadlines(network);
  for (auto node = network.order().rbegin(); node != network.order().rend(); ++node)
    area += area_of_gate(network.gate(*node), *node);
  for (std::uint32_t input = 1; input < network.first_gate(); ++input) {
    if (deadlines_[2 * input + 1] != never_read) area += GateCore::inverter_transistors;
  }
  return area;
}

/// A detour is a gate whose function one gate on two earlier nodes could compute. ABC takes that
/// shorter path, so the slack that the detour seems to give other paths does not exist.
int Mapper::count_detours(const Network& network) {
  cuts_.resize(network.node_count());
  int count = 0;
  for (const std::uint32_t node : network.order()) {
    const Network::Gate& gate = network.gate(node);
    const auto table_over = [&](const std::array<std::uint32_t, 2>& leaves, Literal literal) {
      const std::uint32_t read = node_of(literal);
      const unsigned sign = (literal & 1) * always;
      if (read == leaves[0] || read == leaves[1])
        return std::optional{leaf_tables[read == leaves[1]] ^ sign};
      return cuts_[read].leaves == leaves ? std::optional{cuts_[read].table ^ sign} : std::nullopt;
    };
    const auto take = [&](const std::array<std::uint32_t, 2>& leaves) {
      if (leaves[0] == 0) return false;  // An input has no cut.
      const std::optional<unsigned> a = table_over(leaves, gate.a);
      const std::optional<unsigned> b = table_over(leaves, gate.b);
      if (a && b) cuts_[node] = {leaves, *a & *b};
      return a && b;
    };
    if (take(cuts_[node_of(gate.a)].leaves) || take(cuts_[node_of(gate.b)].leaves)) {
      const unsigned table = cuts_[node].table;
      if (table != exclusive_or && table != (exclusive_or ^ always)) ++count;
    } else {
      take({node_of(std::min(gate.a, gate.b)), node_of(std::max(gate.a, gate.b))});
    }
  }
  return count;
}

/// Every output's deadline is the earliest time at which the slowest output can be ready.
void Mapper::set_deadlines(const Network& network) {
  earliest_.resize(2 * network.node_count());
  for (Literal input = 2; input < 2 * network.first_gate(); ++input)
    earliest_[input] = static_cast<int>(input & 1);
  for (const std::uint32_t node : network.order()) {
    const Network::Gate& gate = network.gate(node);
    earliest_[2 * node] = 1 + std::max(earliest_[inverse(gate.a)], earliest_[inverse(gate.b)]);
    earliest_[2 * node + 1] = 1 + std::max(earliest_[gate.a], earliest_[gate.b]);
  }
  int depth = 0;
  for (const Literal output : network.outputs()) depth = std::max(depth, earliest_[output]);
  deadlines_.assign(earliest_.size(), never_read);
  for (const Literal output : network.outputs()) deadlines_[output] = depth;
}

/// The area of the cheapest way to have a gate ready in time for its readers. This also sets the
/// deadlines of its operands.
int Mapper::area_of_gate(const Network::Gate& gate, std::uint32_t node) {
  const auto build = [&](Literal literal, int deadline) {
    const bool is_nor = literal == 2 * node;
    for (const Literal operand : {gate.a ^ is_nor, gate.b ^ is_nor})
      deadlines_[operand] = std::min(deadlines_[operand], deadline - 1);
    return GateCore::gate_transistors;
  };
  const Literal preferred = 2 * node + !gate.is_nor;
  for (const Literal literal : {preferred, inverse(preferred)}) {
    const int other_deadline = deadlines_[inverse(literal)];
    const int deadline = std::min(deadlines_[literal], other_deadline - inverter_delay);
    if (earliest_[literal] > deadline) continue;
    return build(literal, deadline) +
           (other_deadline != never_read ? GateCore::inverter_transistors : 0);
  }
  return build(2 * node, deadlines_[2 * node]) + build(2 * node + 1, deadlines_[2 * node + 1]);
}

}  // namespace axfp::search
