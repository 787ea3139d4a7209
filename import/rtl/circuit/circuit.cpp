#include "import/rtl/circuit/circuit.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace axfp::frontend {

Literal Circuit::add_leaf(const Leaf& leaf) {
  const Literal literal = gates.add_input();
  leaves.resize(gates.size());
  leaves.back() = leaf;
  return literal;
}

void Circuit::replace_flip_flops_with_wires() {
  for (const Register& bit : registers) {
    const Literal output = leaves[node_of(bit.state)].source;
    if (bit.data) leaves[node_of(output)].source = *bit.data;
  }
}

const Circuit::Port& Circuit::port(std::string_view name) const {
  const auto found = std::ranges::find(ports, name, &Port::name);
  if (found == ports.end()) throw InputError{"there is no port {}", name};
  return *found;
}

std::vector<std::uint32_t> Circuit::leaves_behind(Bits signals) const {
  std::vector<std::uint32_t> found;
  std::vector<bool> is_seen(gates.size());
  while (!signals.empty()) {
    const std::uint32_t node = node_of(signals.back());
    signals.pop_back();
    if (is_seen[node]) continue;
    is_seen[node] = true;
    if (!gates.is_leaf(node)) {
      signals.insert(signals.end(), {gates.gate(node).x, gates.gate(node).y});
      continue;
    }
    signals.push_back(leaves[node].source);
    found.push_back(node);
  }
  return found;
}

std::vector<const Circuit::Register*> Circuit::registers_behind(const Bits& signals) const {
  std::vector<const Register*> found;
  for (const std::uint32_t node : leaves_behind(signals)) {
    if (leaves[node].kind == Leaf::state) found.push_back(&registers[leaves[node].index]);
  }
  return found;
}

}  // namespace axfp::frontend
