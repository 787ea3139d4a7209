#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/design_options.hpp"
#include "verification/block.hpp"
#include "verification/vector_source.hpp"

namespace axfp::cli {

/// --random, --seed, --exhaustive, --range and --space.
const OptionSpecs& generated_stimulus_specs();

struct GeneratedStimulus {
  Stimulus stimulus;
  Range range;
  std::string description;
};

/// What --random or --range asks for, else the whole space.
GeneratedStimulus read_generated_stimulus(const Options& options, const Design& design,
                                          ModeSet modes);

struct ChosenStimulus {
  std::unique_ptr<BlockSource> source;
  std::string description;
  /// The vector file's name, if there is one.
  std::optional<std::string> file;
};

/// What a command does when no option or operand names a stimulus.
struct DefaultStimulus {
  bool corners;
  std::uint64_t random;
};

/// Generated stimulus, --vectors or operands. With no unit, generated stimulus runs on every unit.
ChosenStimulus read_stimulus(const Options& options, DefaultStimulus fallback,
                             VectorSource::Need need);

}  // namespace axfp::cli
