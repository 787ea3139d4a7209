// Writes and reads search.json, from which a search resumes.
#pragma once

#include <filesystem>
#include <string>

#include "analysis/search/explorer.hpp"

namespace axfp::search {

/// `command` is for a reader, and for the message to someone who resumes with other options.
std::string state_text(const Problem& problem, const State& state, const std::string& command);

/// Loads the file into a newly constructed `state`. Throws InputError if the file is damaged, or
/// belongs to another problem.
void read_state(const std::filesystem::path& path, const Problem& problem, State& state,
                Evaluator& evaluator);

}  // namespace axfp::search
