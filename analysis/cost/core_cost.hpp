// The cost of a multiplier's core by itself, without the floating-point unit around it.
#pragma once

#include <optional>

#include "analysis/cost/synthesis.hpp"
#include "design/options/core_options.hpp"

namespace axfp {

/// The area and delay of one copy of the core alone, with both top bits tied to 1 and no
/// normaliser. Empty for a design that has no core, or whose RTL is the user's and lacks axfp's
/// core module.
std::optional<Cost> obtain_core_cost(const Design& design,
                                     std::shared_ptr<const CellLibrary> library,
                                     const Context& context);

/// The reports' note on a core with extra outputs. A unit reads only the product, so synthesis
/// removes the logic that drives nothing else.
inline constexpr const char* core_outputs_note =
    "A core's cost leaves out any logic that drives only its outputs with no role.";

/// The cost of the user's integer multiplier as its Verilog stands, registers included. Energy is
/// measured on uniform operands.
Cost obtain_multiplier_cost(const CoreRequest& core, const CostSettings& settings,
                            const Context& context);

}  // namespace axfp
