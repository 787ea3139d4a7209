// From options to generated stimulus, alike for the command line and for a plan.
#pragma once

#include "design/stimulus_choice.hpp"
#include "support/options.hpp"

namespace axfp {

/// --random, --seed, --stimulus-version, --exhaustive, --range and --space.
const OptionSpecs& generated_stimulus_specs();

void refuse_contradictory_stimulus(const Options& options);

/// `fallback` is for options that name no stimulus; --seed or --space may still adjust it.
StimulusChoice read_stimulus_choice(const Options& options, const StimulusChoice& fallback);

}  // namespace axfp
