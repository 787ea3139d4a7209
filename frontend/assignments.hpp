// Simulators take `initial q <= 0`, and `if (reset) q <= 0; else q = d`. slang takes neither.
#pragma once

#include <cstddef>
#include <vector>

#include "frontend/tokens.hpp"

namespace axfp::frontend {

/// The index after the statement or the process that starts at `at`.
std::size_t end_of_statement(TokenSpan tokens, std::size_t at);

/// The `=` and `<=` of a process that slang needs the other way round, where that provably changes
/// nothing: no later statement on the same path reads the variable, or assigns it differently.
std::vector<const Token*> assignments_to_flip(TokenSpan process);

}  // namespace axfp::frontend
