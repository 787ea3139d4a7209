// Processes, and what they assign.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "import/rtl/tokens.hpp"

namespace axfp::frontend {

/// Whether it starts a process, a function or a task, and the index after that.
bool starts_process(const Token& token);
std::size_t end_of_process(TokenSpan tokens, std::size_t at);

/// The index after the statement at `at`, which is an if's branch: an `else` there is that if's
/// own.
std::size_t end_of_branch(TokenSpan tokens, std::size_t at);

/// Each name that is, or is a part of, an assignment's target, with the `=` or the `<=`.
std::vector<std::pair<const Token*, const Token*>> assignments_in(TokenSpan process);

/// Simulators take `initial q <= 0`, and `if (reset) q <= 0; else q = d`. slang takes neither.
/// These are the `=` and `<=` of a process that slang needs the other way round, where that
/// provably changes nothing: no later statement on the same path reads the variable, or assigns it
/// differently.
std::vector<const Token*> assignments_to_flip(TokenSpan process);

}  // namespace axfp::frontend
