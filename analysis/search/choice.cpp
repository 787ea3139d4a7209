#include "analysis/search/choice.hpp"

#include <cmath>

#include "analysis/cost/core_cost.hpp"
#include "analysis/search/comparison.hpp"
#include "analysis/sweep/row_cost.hpp"
#include "design/shipped_cores.hpp"
#include "support/parallel.hpp"

namespace axfp::search {
namespace {

struct Finalist {
  GateCore core;
  std::size_t level;
  double cost;
};

/// The finalists, finest level first. A core that meets several levels is listed once, at the
/// finest.
std::vector<Finalist> finalists_of(const Front& front, const SearchSettings& settings) {
  std::vector<Finalist> all;
  for (std::size_t level = 0; level < front.finalists().size(); ++level) {
    for (const EvaluatedCore& each : front.finalists()[level]) {
      GateCore core = settings.narrows ? narrowed(each.core) : each.core;
      if (std::ranges::count(all, core, &Finalist::core) == 0)
        all.push_back({std::move(core), level, 1.0 * each.area});
    }
  }
  return all;
}

Choice cheapest_of(const std::vector<Finalist>& finalists, std::size_t levels) {
  Choice choice(levels);
  double least = HUGE_VAL;
  for (const auto& [core, level, cost] : finalists) {
    if (cost >= least) continue;
    least = cost;
    choice[level] = core;
  }
  return choice;
}

/// Infinite if the core is deeper than the goal allows.
double cost_of(const GateCore& gates, const Goal& goal, const SearchSettings& settings,
               const Context& context) {
  const Row row{point_with(std::make_shared<const UserCore>(user_core_of(gates, "finalist")),
                           settings.design)};
  const Design& design = row.point.design;
  if (goal.max_depth && obtain_core_cost(design, nullptr, context).value().delay > *goal.max_depth)
    return HUGE_VAL;
  if (goal.objective == Objective::core_area)
    return obtain_core_cost(design, settings.cost.library, context).value().area;

  RowSettings once = row_settings(settings);
  once.cost.mappings = 1;
  once.cost.finds_clock_rate = false;
  if (goal.objective == Objective::area) once.cost.power_samples = 0;
  const Cost cost = unit_cost(row, once, context).value();
  return cost.energy ? cost.energy->total : cost.area;
}

}  // namespace

Choice choose_by_estimate(const Front& front, const SearchSettings& settings) {
  return cheapest_of(finalists_of(front, settings), front.finalists().size());
}

Choice choose_by_synthesis(const Front& front, const Goal& goal, const SearchSettings& settings,
                           const Context& context) {
  std::vector<Finalist> finalists = finalists_of(front, settings);
  context.notice(fmt::format("synthesising {}", counted(finalists.size(), "finalist")));
  const Context alone{context.program, context.cache};
  parallel_for(finalists.size(), context.jobs, [&](std::size_t number) {
    finalists[number].cost = cost_of(finalists[number].core, goal, settings, alone);
  });
  return cheapest_of(finalists, goal.levels.size());
}

}  // namespace axfp::search
