#pragma once

#include <string>

#include "design/design.hpp"
#include "support/context.hpp"

namespace axfp {

/// For a user's copy of rtl/, what Verilator would hide: how an X, a Z or an undriven bit can reach
/// a valid output, or an empty text. Throws InputError if a port of the unit has the wrong width.
std::string undefined_output(const Design& design, const Context& context);

}  // namespace axfp
