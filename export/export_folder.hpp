// The folder that an export is written to, and what an earlier export left in it.
#pragma once

#include <filesystem>

#include "support/output_folder.hpp"

namespace axfp {

inline constexpr const char* datasheet_name = "datasheet.md";

/// Throws InputError if the folder has files, unless `overwrites`.
OutputFolder open_export_folder(const std::filesystem::path& folder, bool overwrites,
                                const Context& context);

}  // namespace axfp
