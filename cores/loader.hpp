#pragma once

#include <filesystem>

#include "engine/design_options.hpp"

namespace axfp {

/// Reads --core-rtl and --core-c, which builds and runs the user's code. It says on standard error,
/// once for each core, what it took the file for.
CoreLoader make_core_loader(const std::filesystem::path& cache);

}  // namespace axfp
