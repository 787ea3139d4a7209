#include "logic/sat.hpp"

#include <cadical.hpp>

namespace axfp::logic {

/// CaDiCaL 1.5 does not tell its number of conflicts, but it learns one clause from each.
struct Solver::Cadical final : CaDiCaL::Learner, CaDiCaL::Solver {
  Cadical() {
    set("quiet", 1);
    connect_learner(this);
  }

  bool learning(int /*size*/) override {
    ++conflicts;
    return false;
  }
  void learn(int /*term*/) override {}

  std::int64_t conflicts = 0;
};

Solver::Solver(const Graph& graph)
    : graph_{graph}, cadical_{std::make_unique<Cadical>()}, encoder_{graph, [this](int term) {
                                                                       cadical_->add(term);
                                                                     }} {}

Solver::~Solver() = default;

Satisfiability Solver::solve(const Bits& conditions, int max_conflicts) {
  std::vector<int> assumptions;
  for (const Literal condition : conditions) {
    if (condition == low) return Satisfiability::unsatisfiable;
    if (condition != high) assumptions.push_back(encoder_.encode(condition));
  }
  for (const int assumption : assumptions) cadical_->assume(assumption);
  cadical_->limit("conflicts", max_conflicts);
  // These are the exit codes that SAT solvers have by convention.
  switch (cadical_->solve()) {
    case 10: return Satisfiability::satisfiable;
    case 20: return Satisfiability::unsatisfiable;
    default: return Satisfiability::undecided;
  }
}

std::int64_t Solver::conflicts() const { return cadical_->conflicts; }

bool Solver::leaf_value(std::uint32_t leaf) const {
  const int variable = encoder_.variable_of(leaf);
  return variable != 0 && cadical_->val(variable) > 0;
}

NodeValues Solver::solution() const {
  return evaluate(graph_, [this](std::uint32_t leaf) { return leaf_value(leaf); });
}

}  // namespace axfp::logic
