#include "analysis/search/choice.hpp"

#include <climits>
#include <cmath>

#include "analysis/sweep/row.hpp"
#include "design/shipped_cores.hpp"
#include "support/parallel.hpp"

namespace axfp::search {
namespace {

struct Finalist {
  const EvaluatedCore* evaluated;
  std::size_t level;
  double area;
};

/// The finalists, finest level first. A core that meets several levels is listed once, at the
/// finest.
std::vector<Finalist> finalists_of(const Front& front) {
  std::vector<Finalist> all;
  for (std::size_t level = 0; level < front.finalists().size(); ++level) {
    for (const EvaluatedCore& each : front.finalists()[level]) {
      const auto is_same = [&](const Finalist& other) {
        return other.evaluated->core == each.core;
      };
      if (std::ranges::none_of(all, is_same)) all.push_back({&each, level, 1.0 * each.area});
    }
  }
  return all;
}

Choice smallest_of(const std::vector<Finalist>& finalists, std::size_t levels) {
  Choice choice(levels);
  double least = HUGE_VAL;
  for (const auto& [evaluated, level, area] : finalists) {
    if (area >= least) continue;
    least = area;
    choice[level] = evaluated->core;
  }
  return choice;
}

Cost cost_of(const GateCore& gates, const Context& context) {
  // make_row() also synthesises the unit around the core. The core's cost does not depend on the
  // unit, so use the smallest one.
  Design design = default_design(parse_unit("mul"), e2m1fn);
  design.user_core = std::make_shared<const UserCore>(user_core_of(gates, "finalist"));
  design.core = Core{design.user_core->products.quarter()};
  design.stages = 0;
  design.fixed_mode = Mode{};
  const RowSettings settings{.engine = EngineKind::model, .verify = false, .cost = {.mappings = 1}};
  return make_row({design, Mode{}}, settings, context).core_cost.value();
}

}  // namespace

Choice choose_by_estimate(const Front& front) {
  return smallest_of(finalists_of(front), front.finalists().size());
}

Choice choose_by_synthesis(const Front& front, const Goal& goal, const Context& context) {
  std::vector<Finalist> finalists = finalists_of(front);
  context.notice(fmt::format("synthesising {}", counted(finalists.size(), "finalist")));
  const Context alone{context.program, context.cache};
  parallel_for(finalists.size(), context.jobs, [&](std::size_t number) {
    const Cost cost = cost_of(finalists[number].evaluated->core, alone);
    finalists[number].area = cost.delay <= goal.max_depth.value_or(INT_MAX) ? cost.area : HUGE_VAL;
  });
  return smallest_of(finalists, goal.levels.size());
}

}  // namespace axfp::search
