// Checks that a simulator makes, but that Yosys drops or refuses, in a form that it takes.
#pragma once

#include "import/rtl/dialect.hpp"

namespace axfp::frontend {

/// Adds edits, for a reading with checks_macro alone, that spell out `unique if` and `priority if`,
/// a property's |-> and |=>, and $isunknown.
void spell_out_simulator_checks(TokenSpan tokens, Edits& edits);

}  // namespace axfp::frontend
