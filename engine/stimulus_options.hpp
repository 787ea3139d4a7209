// From options to generated stimulus, alike for the command line and for a plan.
#pragma once

#include <string>
#include <vector>

#include "engine/design.hpp"
#include "support/options.hpp"

namespace axfp {

/// --random, --seed, --exhaustive, --range and --space.
const OptionSpecs& generated_stimulus_specs();
void refuse_contradictory_stimulus(const Options& options);

struct GeneratedStimulus {
  Stimulus stimulus;
  Range range;
  std::string description;
};

/// A larger space is for a run that can be resumed.
inline constexpr int usual_whole_space_bits = 32;

/// What --random or --range asks for, else the whole space.
GeneratedStimulus read_generated_stimulus(const Options& options, const Design& design,
                                          ModeSet modes,
                                          int max_whole_space_bits = usual_whole_space_bits);

/// What a command does when no option or operand names a stimulus.
struct DefaultStimulus {
  bool corners;
  std::uint64_t random;
};

inline constexpr DefaultStimulus default_verify_stimulus{.corners = true, .random = 4'000'000};

/// What the options ask for, else the fallback.
std::vector<GeneratedStimulus> read_stimulus_parts(
    const Options& options, const Design& design, ModeSet modes, DefaultStimulus fallback,
    int max_whole_space_bits = usual_whole_space_bits);

std::string describe(const std::vector<GeneratedStimulus>& parts);
std::string describe_modes(ModeSet modes);

/// Random stimulus draws its modes, so one pass covers them. Any other needs a pass for each.
std::vector<Stimulus> passes_of(const Stimulus& stimulus);

}  // namespace axfp
