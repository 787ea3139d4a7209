// Writes the chosen cores into the search's folder, as Verilog and as C.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "analysis/search/choice.hpp"

namespace axfp::search {

struct CoreFiles {
  double level = 0;
  std::filesystem::path verilog;
  std::filesystem::path c;
};

/// Writes PREFIX_N.v and PREFIX_N.c for each chosen core, where N is its level in millionths, and
/// removes those of the other levels. A file that the user wrote or edited stays, and the new one
/// gets another name. `command` goes into their comments.
std::vector<CoreFiles> write_cores(const Choice& choice, const Goal& goal,
                                   const std::filesystem::path& folder, const std::string& prefix,
                                   const std::string& command);

}  // namespace axfp::search
