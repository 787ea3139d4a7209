#pragma once

#include <optional>
#include <string>

#include "cost/synthesis.hpp"

namespace axfp {

/// As obtain_cost, for one copy of the core alone, with both top bits tied to 1 and no normaliser.
/// Nothing for a design that has no core, or whose RTL is the user's own and lacks our core's
/// module.
std::optional<Cost> obtain_core_cost(const Design& design, const Context& context,
                                     const std::string& liberty);

}  // namespace axfp
