#include "logic/sat.hpp"

#include <cadical.hpp>
#include <cstdio>
#include <stdexcept>

namespace axfp::logic {
namespace {

/// These are the exit codes that SAT solvers have by convention.
Satisfiability verdict_of(int code) {
  switch (code) {
    case 10: return Satisfiability::satisfiable;
    case 20: return Satisfiability::unsatisfiable;
    default: return Satisfiability::undecided;
  }
}

}  // namespace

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
  return verdict_of(cadical_->solve());
}

std::int64_t Solver::conflicts() const { return cadical_->conflicts; }

bool Solver::leaf_value(std::uint32_t leaf) const {
  const int variable = encoder_.variable_of(leaf);
  return variable != 0 && cadical_->val(variable) > 0;
}

NodeValues Solver::solution() const {
  return evaluate(graph_, [this](std::uint32_t leaf) { return leaf_value(leaf); });
}

SatAnswer solve_dimacs(std::string_view dimacs, int max_conflicts,
                       const std::function<bool()>& is_out_of_time) {
  struct Timer final : CaDiCaL::Terminator {
    bool terminate() override { return (*has_run_out)(); }
    const std::function<bool()>* has_run_out = nullptr;
  } timer;
  timer.has_run_out = &is_out_of_time;
  CaDiCaL::Solver solver;
  solver.set("quiet", 1);
  solver.connect_terminator(&timer);

  std::string text{dimacs};
  const std::unique_ptr<FILE, int (*)(FILE*)> file{fmemopen(text.data(), text.size(), "r"), fclose};
  int variables = 0;
  if (const char* error = solver.read_dimacs(file.get(), "the question", variables))
    throw std::runtime_error{error};
  if (max_conflicts > 0) solver.limit("conflicts", max_conflicts);
  SatAnswer answer{verdict_of(solver.solve())};
  for (int k = 1; answer.verdict == Satisfiability::satisfiable && k <= variables; ++k)
    answer.values.push_back(solver.val(k) > 0);
  return answer;
}

}  // namespace axfp::logic
