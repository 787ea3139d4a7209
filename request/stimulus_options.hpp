// The options that choose generated stimulus, for a command and for a plan's job.
#pragma once

#include "design/stimulus_choice.hpp"
#include "support/option_syntax.hpp"

namespace axfp {

/// LO:HI, where HI may be 2^64.
struct IndexRange {
  using Value = Range;
  static Value parse(const AnyOption& option, const std::string& text);
};

struct SpaceName {
  using Value = Source;
  static Value parse(const AnyOption& option, const std::string& text);
};

struct SeedOption : Option<Count<>> {
  explicit SeedOption(const char* help) : Option{"seed", "S", help} {}
};

struct StimulusOptions {
  Option<Count<1>> random{"random", "N", "N random operations, aimed at corners"};
  SeedOption seed{"their seed (default: 1)"};
  Option<SmallCount<1>> version{"stimulus-version", "N",
                                "their generator's version (default: the unit's newest)"};
  Switch exhaustive{"exhaustive", "the whole space, of at most 2^32 inputs"};
  Option<IndexRange> range{"range", "LO:HI",
                           "the space's indices from LO up to but not including HI"};
  Option<SpaceName> space{"space", "SPACE",
                          "all (default), or significands: both operands in [1, 2)"};

  bool operator==(const StimulusOptions&) const = default;
};

/// `fallback` is for options that name no stimulus; --seed or --space may still adjust it. Throws
/// InputError for options that contradict each other.
StimulusChoice stimulus_choice(const StimulusOptions& options, const StimulusChoice& fallback);

}  // namespace axfp
