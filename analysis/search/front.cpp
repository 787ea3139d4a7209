#include "analysis/search/front.hpp"

#include <algorithm>
#include <tuple>

#include "analysis/search/mapping.hpp"

namespace axfp::search {

EvaluatedCore evaluated(GateCore core, Evaluator& evaluator, const PairList& pairs,
                        const Goal& goal) {
  const ErrorSums sums = evaluator.errors_of(core);
  const int area = Mapper{}.area_of(Network{core, 0, goal.output_price()});
  ErrorFigures figures = figures_of(sums, pairs.counted());
  if (!pairs.has_every_input()) {
    // Allow for four standard deviations of the sample, so that the true figure meets the level.
    constexpr double margin = 1.003;
    figures.mred *= margin;
    figures.rms *= margin;
  }
  return {std::move(core), area, sums, figures};
}

void Front::offer(const EvaluatedCore& candidate) {
  if (depth_of(candidate.core) > goal_->most_gates_in_a_path()) return;
  const auto rank = [&](const EvaluatedCore& each) {
    return std::tuple{each.area, each.figures[goal_->figure], each.sums.squares};
  };
  for (std::size_t level = 0; level < finalists_.size(); ++level) {
    if (!goal_->admits(candidate.figures, goal_->levels[level])) continue;
    std::vector<EvaluatedCore>& best = finalists_[level];
    const auto place = std::ranges::lower_bound(best, rank(candidate), {}, rank);
    if (place == best.end() ? best.size() == kept_ : rank(*place) == rank(candidate)) continue;
    best.insert(place, candidate);
    if (best.size() > kept_) best.pop_back();
  }
}

void Front::offer_all_of(const Front& other) {
  for (const std::vector<EvaluatedCore>& cores : other.finalists_) {
    for (const EvaluatedCore& core : cores) offer(core);
  }
}

}  // namespace axfp::search
