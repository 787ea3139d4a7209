// Converts the user's core and operands into the forms that a search works on.
#pragma once

#include "analysis/error/operand_file.hpp"
#include "analysis/search/pairs.hpp"
#include "design/population.hpp"
#include "design/user_core.hpp"
#include "luts/gate_core.hpp"

namespace axfp::search {

/// The core's gates, with both top bits tied to 1 and the product cut to Q2.14. Needs Yosys.
GateCore gates_of(const UserCore& core, const Context& context);

/// The same core, but with products below 1 raised to 1.
GateCore clamped(const GateCore& core);

/// The significands of the pairs that a sweep would measure, or of an even share of them. Pairs
/// with an operand that is not a normal number are left out. Throws InputError if none is left.
PairList pairs_of(const OperandFile& operands, const Design& design, const Sampling& sampling,
                  const Context& context);

}  // namespace axfp::search
