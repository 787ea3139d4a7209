#pragma once

#include "cost/synthesis.hpp"
#include "support/options.hpp"

namespace axfp::cli {

OptionSpecs cost_option_specs();

CostSettings read_cost_settings(const Options& options, const Context& context);

/// Those of the options that a row's figures depend on, as they were given.
Words cost_words(const Options& options);

}  // namespace axfp::cli
