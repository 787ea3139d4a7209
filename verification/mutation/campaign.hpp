#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "verification/block.hpp"
#include "verification/engines.hpp"
#include "verification/mutation/mutants.hpp"

namespace axfp {

enum class Fate : std::uint8_t { caught, proved_same, same_on_every_input, missed, unsettled };

std::string_view to_string(Fate fate);

struct MutantOutcome {
  Mutant mutant;
  Fate fate = Fate::unsettled;
  /// An operation on which it differs, where a proof or an exhaustive run found one.
  std::optional<Operation> witness;
};

struct Campaign {
  int mutants = 0;
  std::uint32_t seed = 0;
  /// What goes through every input of a survivor that no proof settles.
  std::optional<EngineKind> exhaustive_engine;
  Workspace workspace;
  int jobs = 1;
};

/// Runs the source's blocks on every mutant in lock-step with the model, and then settles those
/// that survive. Throws RtlError if the design fails with no fault planted.
std::vector<MutantOutcome> run_campaign(const Design& design, BlockSource& source,
                                        const Campaign& campaign);

}  // namespace axfp
