// The cost of a multiplier's core by itself, without the floating-point unit around it.
#pragma once

#include <optional>

#include "analysis/cost/synthesis.hpp"
#include "design/options/core_options.hpp"

namespace axfp {

/// The area and delay of one copy of the core alone, with both top bits tied to 1 and no
/// normaliser. Nothing for a design that has no core, or whose RTL is the user's own and lacks our
/// core's module.
std::optional<Cost> obtain_core_cost(const Design& design,
                                     std::shared_ptr<const CellLibrary> library,
                                     const Context& context);

/// A unit reads only a core's product, so synthesis removes the rest. Reports say so in these
/// words.
inline constexpr const char* core_outputs_note =
    "A core's cost leaves out any logic that drives only its outputs with no role.";

/// The user's integer multiplier as its Verilog has it, registers too, on uniform operands.
Cost obtain_multiplier_cost(const CoreRequest& core, const CostSettings& settings,
                            const Context& context);

}  // namespace axfp
