// The search for options under which a run that failed would pass.
//
// The results that need explaining come from a vector file or from a DUT. Each candidate is a
// Variation of the design's arithmetic. The search computes the same operations under every
// candidate, and notes the classes of operations in which it differs from those results. A
// candidate that gets a normal operation wrong is out. The others are ranked by how few classes
// they get wrong, and then by how few options they change.
#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "design/match_rule.hpp"
#include "sim/engines/engine_list.hpp"
#include "support/text.hpp"
#include "verification/block.hpp"

namespace axfp {

/// Changes to a design's arithmetic, and to what counts as a match. What is not set stays as it is.
struct Variation {
  std::optional<Core> core;
  /// Those of --core and --mant that turn the design's core into that one.
  Words core_options;
  std::optional<Rounding> rounding;
  std::optional<Denormals> denormals;
  std::optional<Tininess> tininess;
  std::optional<Overflow> overflow;
  bool any_nan = false;

  /// The options that make these changes.
  Words options() const;
  Mode applied_to(Mode mode) const;
  Design applied_to(Design design) const;

  friend bool operator==(const Variation&, const Variation&) = default;
};

/// The denormal, tininess and overflow rules, and --nan any unless the run has it. A file may have
/// many designs and modes, so each of these options is either left alone or set for all of them.
std::vector<Variation> variations_for_file(bool has_any_nan);

/// The same for one DUT, and also the other directions and the built-in cores. `mode` is the one
/// that it was taken for.
std::vector<Variation> variations_for_dut(const Design& design, Mode mode);

class OptionSearch {
 public:
  struct Candidate {
    Variation variation;
    /// The classes in which it differs from the results.
    ClassSet wrong = 0;
  };

  /// `rule` is what counted as a match in the run. `engine` computes the results of each variation,
  /// and must be one that needs no RTL.
  OptionSearch(std::vector<Variation> variations, MatchRule rule, EngineKind engine);

  /// Tries the variations that are still in on more results. Threads may call this at once.
  void try_on(const Design& design, OperationSpan operations,
              std::span<const Expectation> observed);

  /// Those that are still in, the best first.
  std::vector<Candidate> ranking() const;

 private:
  std::vector<Variation> variations_;
  MatchRule rule_;
  EngineKind engine_;
  std::vector<std::atomic<ClassSet>> wrong_;
};

}  // namespace axfp
