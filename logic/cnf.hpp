// A graph as clauses for a SAT solver, by Tseitin's encoding: each node gets a variable, and each
// gate three clauses that tie its variable to those of its operands. Inputs and registers are free.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "logic/graph.hpp"

namespace axfp::logic {

/// Encodes only the gates that are asked for, and each of them once.
class CnfEncoder {
 public:
  /// Takes clauses as DIMACS has them: a variable's number, or its negative, and 0 after the last.
  using Sink = std::function<void(int term)>;

  /// The graph must outlive this, and may grow.
  CnfEncoder(const Graph& graph, Sink sink);

  /// Gives the sink the clauses of the gates behind `root`, and returns the root's term.
  int encode(Literal root);

  /// Variables count from 1. A node that has not been encoded has 0.
  int variable_of(std::uint32_t node) const {
    return node < variables_.size() ? variables_[node] : 0;
  }
  int variable_count() const { return variable_count_; }

 private:
  const Graph& graph_;
  Sink sink_;
  std::vector<int> variables_;
  int variable_count_ = 0;
};

/// A DIMACS file for other solvers, which is satisfiable if all the conditions can be high at once.
/// Variable k + 1 is the graph's input k.
std::string to_dimacs(const Graph& graph, const Bits& conditions);

}  // namespace axfp::logic
