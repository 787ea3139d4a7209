// `axfp mutate`: how many planted faults the testbench catches.
//
// 1. Every mutant runs on the first blocks of the stimulus, which catches most.
// 2. The survivors are proved harmless, or harmful with an input that shows it.
// 3. Those that are not harmless run on the rest of the stimulus.
// 4. A netlist engine goes through every input of those that are still open, if that is possible.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "design/stimulus_choice.hpp"
#include "sim/engines/engine_list.hpp"
#include "verification/mutation/mutants.hpp"

namespace axfp {

enum class MutantStatus : std::uint8_t {
  caught,
  proved_same,
  same_on_every_input,
  missed,
  unsettled
};

std::string_view to_string(MutantStatus status);

struct MutantOutcome {
  Mutant mutant;
  MutantStatus status = MutantStatus::unsettled;
  /// An operation on which it differs, where a proof or an exhaustive run found one.
  std::optional<Operation> witness;
};

struct MutationSettings {
  LoadedDesign request;
  StimulusChoice stimulus = default_verify_stimulus;
  int mutants = 200;
  std::uint32_t seed = 1;
  /// The netlist engine that goes through every input of a survivor that no proof settles. By
  /// default there is one where that is quick.
  std::optional<EngineKind> exhaustive_engine;
};

struct MutationResult {
  std::vector<MutantOutcome> outcomes;
  /// In words.
  std::string stimulus;
  std::optional<EngineKind> exhaustive_engine;
};

/// Runs the stimulus on every mutant in lock-step with the model, and then settles those that
/// survive. Throws RtlError if the design fails with no fault planted.
MutationResult mutate(const MutationSettings& settings, const Context& context);

}  // namespace axfp
