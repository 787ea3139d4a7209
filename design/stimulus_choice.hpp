// Which generated operations a job runs: a number of random ones, or all or part of an input space.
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
  /// The unit's corner cases run first.
  bool follows_corners = false;
  /// `count` is of products, so a unit that adds K of them at once runs count / K operations.
  bool counts_products = false;
  /// The generator's version. By default it is the unit's newest.
  std::optional<int> version;
};

struct SpaceStimulus {
  /// `all` or `significands`.
  Source space = Source::all;
  /// By default the whole space.
  std::optional<Range> range;
  /// How the user wrote the range, for reports; optional.
  std::string range_text;
};

using StimulusChoice = std::variant<RandomStimulus, SpaceStimulus>;

inline constexpr RandomStimulus default_verify_stimulus{
    .count = 4'000'000, .follows_corners = true, .counts_products = true};

/// One range of one generator.
struct GeneratedStimulus {
  Stimulus stimulus;
  Range range;
  std::string description;
};

/// A command runs a whole space of up to 2^32 inputs. A larger one needs a plan, which can resume.
inline constexpr int usual_whole_space_bits = 32;
/// The largest whole space that a plan's blocks can hold.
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
