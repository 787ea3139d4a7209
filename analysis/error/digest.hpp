// `axfp digest`: one 64-bit hash of a design's results over a whole stimulus.
#pragma once

#include <optional>

#include "design/stimulus_choice.hpp"
#include "sim/engines/engine_list.hpp"

namespace axfp {

struct DigestSettings {
  Design design;
  Mode mode;
  /// With no corner cases.
  StimulusChoice stimulus = SpaceStimulus{};
  /// By default the golden reference.
  std::optional<EngineKind> engine;
};

struct DigestResult {
  std::uint64_t digest = 0;
  EngineKind engine = EngineKind::cpu;
  GeneratedStimulus stimulus;
  double seconds = 0;
};

DigestResult digest(const DigestSettings& settings, const Context& context);

}  // namespace axfp
