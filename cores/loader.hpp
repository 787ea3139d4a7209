#pragma once

#include <filesystem>

#include "design/design_options.hpp"

namespace axfp {

/// Reads --core-rtl and --core-c, which builds and runs the user's code. It tells the context,
/// once for each core, what it took the file for.
CoreLoader make_core_loader(const Context& context);

}  // namespace axfp
