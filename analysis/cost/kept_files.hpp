// --keep-netlists: the netlist of a row, and the scripts that make and measure it.
#pragma once

#include <filesystem>
#include <vector>

#include "analysis/cost/cell_library.hpp"
#include "import/rtl/yosys_tool.hpp"

namespace axfp {

/// All that the job reads, with its script as `script_name`.
Sources files_to_keep(const YosysJob& job, const std::string& script_name);

struct KeptFiles {
  std::filesystem::path folder;
  /// The files in the folder, and those of the library in the folder above.
  std::vector<std::filesystem::path> files;
};

/// Writes the files in `folder`, or if that holds others in a new one beside it.
/// Their scripts read `library`, which may be null, from one copy in the folder above.
KeptFiles keep_files(const std::filesystem::path& folder, Sources files,
                     const CellLibrary* library);

}  // namespace axfp
