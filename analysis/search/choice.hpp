// Chooses one core for each level from the front's finalists.
#pragma once

#include <optional>
#include <vector>

#include "analysis/search/front.hpp"
#include "support/context.hpp"

namespace axfp {
struct SearchSettings;
}  // namespace axfp

namespace axfp::search {

/// A core for each level. A level has none if no core meets it, or if a finer level's core is as
/// cheap.
using Choice = std::vector<std::optional<GateCore>>;

Choice choose_by_estimate(const Front& front, const SearchSettings& settings);

/// Chooses by the goal's objective after synthesis, and drops cores that are deeper than the goal
/// allows. Synthesis moves an area by several percent either way, so this gains more than a much
/// longer search. Needs Yosys.
Choice choose_by_synthesis(const Front& front, const Goal& goal, const SearchSettings& settings,
                           const Context& context);

}  // namespace axfp::search
