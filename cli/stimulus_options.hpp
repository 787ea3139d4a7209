#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/design_options.hpp"
#include "engine/stimulus_options.hpp"
#include "engine/user_core.hpp"
#include "verification/block.hpp"
#include "verification/compare_job.hpp"
#include "verification/vector_source.hpp"

namespace axfp::cli {

struct ChosenStimulus {
  std::unique_ptr<BlockSource> source;
  std::string description;
  /// The vector file's name, if there is one.
  std::optional<std::string> file;
  /// The same operations again, if they are all generated.
  std::vector<Portion> portions;
  /// The command line's, if it has one.
  std::shared_ptr<const UserCore> user_core;
};

/// Generated stimulus, --vectors or operands. With no unit, generated stimulus runs on every unit.
ChosenStimulus read_stimulus(const Options& options, DefaultStimulus fallback,
                             VectorSource::Need need);

}  // namespace axfp::cli
