#include "logic/cnf.hpp"

#include <fmt/core.h>

#include <utility>

namespace axfp::logic {

CnfEncoder::CnfEncoder(const Graph& graph, Sink sink) : graph_{graph}, sink_{std::move(sink)} {}

int CnfEncoder::encode(Literal root) {
  variables_.resize(graph_.size());
  std::vector<std::uint32_t> pending;
  const auto term_of = [&](Literal literal) {
    int& variable = variables_[node_of(literal)];
    if (variable == 0) {
      variable = ++variable_count_;
      pending.push_back(node_of(literal));
    }
    return is_inverted(literal) ? -variable : variable;
  };
  const int root_term = term_of(root);
  while (!pending.empty()) {
    const std::uint32_t node = pending.back();
    pending.pop_back();
    const int out = variables_[node];
    if (node == node_of(low)) {
      for (const int term : {-out, 0}) sink_(term);
    } else if (!graph_.is_leaf(node)) {
      const int x = term_of(graph_.gate(node).x);
      const int y = term_of(graph_.gate(node).y);
      for (const int term : {-out, x, 0, -out, y, 0, out, -x, -y, 0}) sink_(term);
    }
  }
  return root_term;
}

std::string to_dimacs(const Graph& graph, const Bits& conditions) {
  std::string clauses;
  std::size_t clause_count = 0;
  const auto write = [&](int term) {
    clauses += std::to_string(term) + (term == 0 ? '\n' : ' ');
    clause_count += term == 0 ? 1 : 0;
  };
  CnfEncoder encoder{graph, write};
  for (const Literal input : graph.inputs()) encoder.encode(input);
  for (const Literal condition : conditions) {
    write(encoder.encode(condition));
    write(0);
  }
  return fmt::format("p cnf {} {}\n{}", encoder.variable_count(), clause_count, clauses);
}

}  // namespace axfp::logic
