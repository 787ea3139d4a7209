#pragma once

#include "analysis/cost/synthesis.hpp"
#include "support/options.hpp"

namespace axfp::cli {

/// The library, and --power.
OptionSpecs energy_option_specs();
/// Those and all else that a sweep takes.
OptionSpecs cost_option_specs();

/// A shell makes several words of `--liberty cells/*.lib`. This gives each its own --liberty.
Words with_each_library_named(const Words& words);

CostSettings read_cost_settings(const Options& options, const Context& context);

/// Those of the options that a row's figures depend on, as they were given.
Words cost_words(const Options& options);

}  // namespace axfp::cli
