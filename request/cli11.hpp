// The two halves of read_options(), for the program, whose CLI11 parser also has the commands and
// prints the help. CLI11 is slow to compile, so nothing else includes this.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "support/option.hpp"

namespace axfp {

void declare_options(CLI::App& parser, const OptionList& options);

/// Gives each option the values that the parser found, and returns the positional words. Throws
/// InputError for an option that is not among them.
Words take_options(const CLI::App& parser, const OptionList& options);

}  // namespace axfp
