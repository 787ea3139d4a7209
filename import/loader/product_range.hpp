// The most leading zeros that a core's product can have, which sizes the normaliser of its unit.
//
// A bound that is too low gives wrong RTL. So ask about the form of the core that goes into the
// RTL, which is its Verilog if it has any, even if it has a C form too.
#pragma once

#include <optional>
#include <string>

#include "axfp/table.hpp"
#include "logic/graph.hpp"
#include "support/context.hpp"

namespace axfp {

/// Exact, from the products with both top bits set.
std::optional<int> leading_zeros_in(const Table& quarter);

/// For a core too wide for a table: a bound that is proved on `verilog`, the text of
/// axfp_user_core.sv for n = `bits`. Nothing if there is none, or if the solver gives up.
std::optional<int> prove_leading_zeros(const std::string& verilog, int bits,
                                       const Context& context);

/// The gates of axfp_user_core.sv, from x and y to the product. They take both top bits to be set.
logic::Graph core_gates(const std::string& verilog, int bits, const Context& context);

}  // namespace axfp
