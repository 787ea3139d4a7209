// Which generated operations a job runs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "design/design.hpp"

namespace axfp {

struct RandomStimulus {
  std::uint64_t count = 0;
  std::uint64_t seed = default_seed;
  bool follows_corners = false;
  /// Then a unit that adds K products at once gets a Kth of the count, which takes as long.
  bool counts_products = false;
  /// Without one it is the unit's newest.
  std::optional<int> version;
};

struct SpaceStimulus {
  /// `all` or `significands`.
  Source space = Source::all;
  /// Without one it is the whole space.
  std::optional<Range> range;
  /// How the user wrote the range, for reports; optional.
  std::string range_text;
};

using StimulusChoice = std::variant<RandomStimulus, SpaceStimulus>;

inline constexpr RandomStimulus default_verify_stimulus{
    .count = 4'000'000, .follows_corners = true, .counts_products = true};

struct GeneratedStimulus {
  Stimulus stimulus;
  Range range;
  std::string description;
};

/// A larger space is for a run that can be resumed.
inline constexpr int usual_whole_space_bits = 32;
/// What such a run, a plan, can hold.
inline constexpr int max_planned_space_bits = 54;

/// The choice for one design: any corner cases, and then the rest. Throws InputError if the design
/// lacks the space or the range.
std::vector<GeneratedStimulus> parts_of(const StimulusChoice& choice, const Design& design,
                                        ModeSet modes,
                                        int max_whole_space_bits = usual_whole_space_bits);

std::string describe(const std::vector<GeneratedStimulus>& parts);
std::string describe_modes(ModeSet modes);

/// Random stimulus draws its modes, so one pass covers them. Any other needs a pass for each.
std::vector<Stimulus> passes_of(const Stimulus& stimulus);

}  // namespace axfp
