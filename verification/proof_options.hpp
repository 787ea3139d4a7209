// What `axfp prove` and a plan's prove job share: their option, and the sample that they start
// with.
#pragma once

#include "design/stimulus_choice.hpp"
#include "support/option_syntax.hpp"
#include "verification/completion.hpp"

namespace axfp {

struct ProofTimeOption : Option<SmallCount<1>> {
  ProofTimeOption() : Option{"time", "SECONDS", "give up after so long (default: 3600)"} {}

  CompletionSettings settings() const {
    return {CompletionSettings::Effort::proof,
            static_cast<unsigned>(value_or(CompletionSettings::usual_seconds))};
  }
};

/// It runs on the netlist first, since most faults need no solver.
inline constexpr RandomStimulus sample_before_proof{.count = 1 << 17, .follows_corners = true};

}  // namespace axfp
