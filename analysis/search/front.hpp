// The best cores that a search has met at each level of error: its Pareto front, with runners-up.
#pragma once

#include <vector>

#include "analysis/search/evaluator.hpp"
#include "analysis/search/goal.hpp"

namespace axfp::search {

/// A core with its error over all pairs, and the search's estimate of its area after synthesis.
struct EvaluatedCore {
  GateCore core;
  int area = 0;
  ErrorSums sums;
  ErrorFigures figures;
};

EvaluatedCore evaluated(GateCore core, Evaluator& evaluator, const PairList& pairs,
                        const Goal& goal);

/// The smallest cores so far at each level of a goal, which must outlive it.
class Front {
 public:
  Front(const Goal& goal, std::size_t kept)
      : goal_{&goal}, kept_{kept}, finalists_(goal.levels.size()) {}

  /// The candidate enters at each level that it meets, unless that level has enough better cores.
  void offer(const EvaluatedCore& candidate);
  void offer_all_of(const Front& other);

  /// The cores of each level, by rising area, and among equal areas by rising error.
  const std::vector<std::vector<EvaluatedCore>>& finalists() const { return finalists_; }

 private:
  const Goal* goal_;
  std::size_t kept_;
  std::vector<std::vector<EvaluatedCore>> finalists_;
};

}  // namespace axfp::search
