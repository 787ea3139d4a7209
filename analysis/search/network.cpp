#include "analysis/search/network.hpp"

#include <algorithm>

namespace axfp::search {
namespace {

using logic::with_sign_of;

constexpr Literal unvisited = UINT32_MAX;

}  // namespace

Network::Network(const GateCore& core, std::size_t spare, int output_price)
    : ports_{core},
      output_price_{output_price},
      outputs_{core.graph.outputs},
      gates_(core.graph.size() + spare) {
  for (std::uint32_t node = first_gate(); node < core.graph.size(); ++node)
    gates_[node] = core.gate(node);
  depths_.resize(gates_.size());
  settle();
}

GateCore Network::core() const {
  GateCore core{ports_.mant};
  std::vector<Literal> numbers(gates_.size());
  const auto renumbered = [&](Literal literal) {
    return is_gate(node_of(literal)) ? with_sign_of(literal, numbers[node_of(literal)]) : literal;
  };
  for (const std::uint32_t node : order_) {
    const auto [a, b, is_nor] = gates_[node];
    numbers[node] = core.add({renumbered(a), renumbered(b), is_nor});
  }
  for (const Literal output : outputs_) core.graph.outputs.push_back(renumbered(output));
  return core;
}

int Network::excess_over(int depth) const {
  int excess = 0;
  for (const std::uint32_t node : order_)
    excess += std::max(0, depths_[node] + heights_[node] - depth);
  return excess;
}

bool Network::needs_inverter(Literal literal) const {
  const std::uint32_t node = node_of(literal);
  return node != 0 && logic::is_inverted(literal) != (is_gate(node) && !gates_[node].is_nor);
}

int Network::use(Literal literal) {
  if (readers_[literal]++ > 0) return 0;
  const int area = needs_inverter(literal) ? GateCore::inverter_transistors : 0;
  if (readers_[inverse(literal)] > 0 || !is_gate(node_of(literal))) return area;
  const auto [a, b, is_nor] = gates_[node_of(literal)];
  return area + GateCore::gate_transistors + use(a ^ is_nor) + use(b ^ is_nor);
}

int Network::release(Literal literal) {
  if (--readers_[literal] > 0) return 0;
  const int area = needs_inverter(literal) ? GateCore::inverter_transistors : 0;
  if (readers_[inverse(literal)] > 0 || !is_gate(node_of(literal))) return area;
  const auto [a, b, is_nor] = gates_[node_of(literal)];
  return area + GateCore::gate_transistors + release(a ^ is_nor) + release(b ^ is_nor);
}

int Network::swap_kind(std::uint32_t node) {
  Gate& gate = gates_[node];
  const auto output_inverter = [&] {
    return readers_[2 * node + gate.is_nor] > 0 ? GateCore::inverter_transistors : 0;
  };
  int added = -output_inverter();
  gate.is_nor = !gate.is_nor;
  added += output_inverter();
  for (const Literal operand : {gate.a, gate.b}) {
    added += use(operand ^ gate.is_nor);
    added -= release(operand ^ !gate.is_nor);
  }
  area_ += added;
  return added;
}

int Network::take_out(const Site& site) {
  site_ = site;
  if (site.output) {
    site_readers_ = {1, 0};
    return release(site.literal) + price_of_output(site.literal);
  }
  int area = 0;
  for (const Literal sign : {0, 1}) {
    site_readers_[sign] = readers_[site.literal ^ sign];
    if (site_readers_[sign] == 0) continue;
    readers_[site.literal ^ sign] = 1;
    area += release(site.literal ^ sign);
  }
  return area;
}

void Network::put_back() {
  for (const Literal sign : {0, 1}) {
    if (site_readers_[sign] == 0) continue;
    use(site_.literal ^ sign);
    readers_[site_.literal ^ sign] += site_readers_[sign] - 1;
  }
}

Literal Network::build(const Replacement& replacement) {
  new_gates_.clear();
  const auto and_of = [&](Literal a, Literal b, unsigned is_nor) {
    if (b == high) return a;
    const std::uint32_t node = free_[new_gates_.size()];
    gates_[node] = {a, b, is_nor != 0};
    new_gates_.push_back(node);
    return 2 * node;
  };
  const auto [a, b, inverts_inner, outer, inverts_outer, nors] = replacement;
  return and_of(and_of(a, b, nors & 1) ^ inverts_inner, outer, nors & 2) ^ inverts_outer;
}

int Network::area_of(const Replacement& replacement) {
  const Literal literal = build(replacement);
  // A constant also removes each gate that reads it.
  if (logic::is_constant(literal) && !site_.output)
    return -GateCore::gate_transistors * (site_readers_[0] + site_readers_[1] - 1);
  int area = site_.output ? price_of_output(literal) : 0;
  for (const Literal sign : {0, 1}) {
    if (site_readers_[sign] > 0) area += use(literal ^ sign);
  }
  for (const Literal sign : {0, 1}) {
    if (site_readers_[sign] > 0) release(literal ^ sign);
  }
  return area;
}

int Network::depth_with(const Replacement& replacement) const {
  const auto with = [&](int depth, Literal other) {
    return other == high ? depth : 1 + std::max(depth, depths_[node_of(other)]);
  };
  return with(with(depths_[node_of(replacement.a)], replacement.b), replacement.outer) +
         (site_.output ? 0 : heights_[node_of(site_.literal)]);
}

void Network::replace(const Replacement& replacement) {
  const Literal literal = build(replacement);
  if (site_.output) {
    outputs_[*site_.output] = literal;
  } else {
    gates_[node_of(site_.literal)] = {literal, high};  // settle() folds this AND with 1 away.
  }
  settle();
}

Literal Network::visit(Literal literal) {
  const std::uint32_t node = node_of(literal);
  if (!is_gate(node)) return literal;
  if (images_[node] == unvisited) {
    Gate& gate = gates_[node];
    gate.a = visit(gate.a);
    gate.b = visit(gate.b);
    const auto [lesser, greater] = std::minmax(gate.a, gate.b);
    if (lesser == low || lesser == inverse(greater)) {
      images_[node] = low;
    } else if (lesser == high || lesser == greater) {
      images_[node] = greater;
    } else {
      images_[node] = 2 * node;
      depths_[node] = 1 + std::max(depths_[node_of(gate.a)], depths_[node_of(gate.b)]);
      order_.push_back(node);
    }
  }
  return with_sign_of(literal, images_[node]);
}

void Network::settle() {
  order_.clear();
  images_.assign(gates_.size(), unvisited);
  for (Literal& output : outputs_) output = visit(output);

  readers_.assign(2 * gates_.size(), 0);
  area_ = 0;
  for (const Literal output : outputs_) area_ += use(output) + price_of_output(output);
  const auto is_dead = [&](std::uint32_t node) {
    return readers_[2 * node] + readers_[2 * node + 1] == 0;
  };
  std::erase_if(order_, is_dead);
  free_.clear();
  for (std::uint32_t node = first_gate(); node < gates_.size() && free_.size() < 2; ++node) {
    if (is_dead(node)) free_.push_back(node);
  }

  heights_.assign(gates_.size(), 0);
  for (std::size_t place = order_.size(); place-- > 0;) {
    const std::uint32_t node = order_[place];
    for (const Literal operand : {gates_[node].a, gates_[node].b})
      heights_[node_of(operand)] = std::max(heights_[node_of(operand)], heights_[node] + 1);
  }
}

}  // namespace axfp::search
