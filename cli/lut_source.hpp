// The options that name what the lut commands read.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "analysis/tables/source.hpp"
#include "cli/command.hpp"

namespace axfp::cli {

OptionSpecs lut_source_specs();

/// With the positional FILE as --lut.
Options lut_options(const Invocation& invocation);

/// `usual_mant` is a built-in core's M where --mant gives none.
LutSource read_lut_source(const Options& options, const Context& context,
                          std::optional<int> usual_mant = std::nullopt);

}  // namespace axfp::cli
