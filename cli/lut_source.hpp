// Loads what the lut commands read: a table file, a built-in or shipped core, or the user's core.
#pragma once

#include <optional>

#include "analysis/tables/source.hpp"
#include "design/options/core_options.hpp"

namespace axfp::cli {

/// A request with no option given, and with the lut commands' help.
CoreRequest blank_lut_source();

/// Takes a positional FILE as --lut.
void take_table_file(CoreRequest& source, const Words& positionals);

/// `usual_mant` is a built-in core's M where --mant gives none.
LutSource load_lut_source(const CoreRequest& source, const Context& context,
                          std::optional<int> usual_mant = std::nullopt);

}  // namespace axfp::cli
