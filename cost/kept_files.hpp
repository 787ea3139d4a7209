#pragma once

#include <filesystem>

#include "cost/cell_library.hpp"
#include "frontend/yosys_tool.hpp"

namespace axfp {

/// All that the job reads, with its script as `script_name`.
Sources files_to_keep(const YosysJob& job, const std::string& script_name);

/// Writes the files in `folder`, or if that holds others in a new one beside it, which it returns.
/// Their scripts read `library`, which may be null, from one copy in the folder above.
std::filesystem::path keep_files(const std::filesystem::path& folder, Sources files,
                                 const CellLibrary* library);

}  // namespace axfp
