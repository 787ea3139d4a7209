// Checks that a waveform in FST was written whole.
#pragma once

#include <filesystem>

namespace axfp {

/// Verilator's FST writers ignore a failed write. Throws ToolError unless the file's blocks end
/// where it does, with the hierarchy, which is written last.
void require_whole_fst(const std::filesystem::path& path);

}  // namespace axfp
