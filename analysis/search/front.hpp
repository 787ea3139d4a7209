// The best cores that a search has met at each level of error: its Pareto front, with runners-up.
#pragma once

#include <vector>

#include "analysis/search/evaluator.hpp"
#include "analysis/search/goal.hpp"

namespace axfp::search {

/// A core with the search's own figures. Its area is only an estimate of what synthesis gives.
struct EvaluatedCore {
  GateCore core;
  int area = 0;
  ErrorSums sums;
  ErrorFigures figures;
};

EvaluatedCore evaluated(GateCore core, Evaluator& evaluator, const PairList& pairs);

/// The smallest cores so far at each level of a goal, which must outlive it.
class Front {
 public:
  Front(const Goal& goal, std::size_t kept)
      : goal_{&goal}, kept_{kept}, finalists_(goal.levels.size()) {}

  /// The candidate enters at each level that it meets, unless that level has enough better cores.
  void offer(const EvaluatedCore& candidate);
  void offer_all_of(const Front& other);

  /// By level. The smallest is first, and of equals the most accurate.
  const std::vector<std::vector<EvaluatedCore>>& finalists() const { return finalists_; }

 private:
  const Goal* goal_;
  std::size_t kept_;
  std::vector<std::vector<EvaluatedCore>> finalists_;
};

}  // namespace axfp::search
