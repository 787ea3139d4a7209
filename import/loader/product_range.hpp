#pragma once

#include <optional>
#include <string>

#include "axfp/table.hpp"
#include "support/context.hpp"

// Two ways to UserCore::most_leading_zeros. A bound that is too low gives wrong RTL, so each must
// be asked about the form that goes into the RTL: the Verilog if there is any, even beside a C
// form.

namespace axfp {

/// Exact, from the products with both top bits set.
std::optional<int> leading_zeros_in(const Table& quarter);

/// For a core too wide for a table: a bound that is proved on `verilog`, the text of
/// axfp_user_core.sv for n = `bits`. Nothing if there is none, or the proof takes too long.
std::optional<int> prove_leading_zeros(const std::string& verilog, int bits,
                                       const Context& context);

}  // namespace axfp
