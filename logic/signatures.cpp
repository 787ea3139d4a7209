#include "logic/signatures.hpp"

#include <bit>

#include "logic/words.hpp"

namespace axfp::logic {

Signature Signature::random(std::mt19937_64& generator) {
  Signature drawn;
  for (Lanes& word : drawn.lanes) word = generator();
  return drawn;
}

int Signature::count() const {
  int sum = 0;
  for (const Lanes word : lanes) sum += std::popcount(word);
  return sum;
}

Signature Signature::operator^(Signature other) const {
  for (int k = 0; k < words; ++k) other.lanes[k] ^= lanes[k];
  return other;
}

Signature Signature::operator&(Signature other) const {
  for (int k = 0; k < words; ++k) other.lanes[k] &= lanes[k];
  return other;
}

Signature Signature::operator~() const {
  Signature opposite = *this;
  for (Lanes& word : opposite.lanes) word = ~word;
  return opposite;
}

Signatures::Signatures(const Graph& graph, const Given& given) : of_nodes_(graph.size()) {
  std::vector<std::uint32_t> gates;
  for (std::uint32_t node = 1; node < graph.size(); ++node) {
    if (!graph.is_leaf(node) && !given.contains(node)) gates.push_back(node);
  }
  Simulator simulator{graph};
  for (int word = 0; word < Signature::words; ++word) {
    for (const auto& [node, signature] : given)
      simulator.set(literal_of(node), signature.lanes[word]);
    simulator.evaluate(gates);
    for (std::uint32_t node = 1; node < graph.size(); ++node)
      of_nodes_[node].lanes[word] = simulator[literal_of(node)];
  }
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    const Literal literal = literal_of(node) + (of_nodes_[node][0] ? 1 : 0);
    literals_[(*this)[literal]].push_back(literal);
  }
}

Signatures Signatures::on_random_inputs(const Graph& graph) {
  std::mt19937_64 generator;
  Given given;
  for (const Literal input : graph.inputs()) given[node_of(input)] = Signature::random(generator);
  return {graph, given};
}

Bits Signatures::find(const Signature& wanted) const {
  const auto entry = literals_.find(wanted[0] ? ~wanted : wanted);
  if (entry == literals_.end()) return {};
  return wanted[0] ? inverted(entry->second) : entry->second;
}

}  // namespace axfp::logic
