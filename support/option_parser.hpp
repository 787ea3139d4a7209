// Options on CLI11. It is slow to compile, so only those who make a parser include this.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "support/options.hpp"

namespace axfp {

void declare_options(CLI::App& parser, const OptionSpecs& specs);

/// What the parser found. Throws InputError for an option that it does not know.
Options parsed_options(const CLI::App& parser, const OptionSpecs& specs);

}  // namespace axfp
