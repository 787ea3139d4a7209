#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "design/stimulus.hpp"

namespace axfp {

/// The operands that a design's error is measured on.
struct Population {
  Stimulus stimulus;
  /// Several let the error be followed along the operand.
  std::vector<Range> pieces;
  std::string description;
  /// The user's own operands, in place of the stimulus.
  std::function<std::uint64_t(std::uint64_t index, int column)> own;

  /// Makes `operations` those of the range.
  void fill(Range range, Operations& operations) const;

  bool is_sampled() const { return stimulus.source == Source::sampled; }
};

/// How a population that is too large to go through is drawn from.
struct Sampling {
  /// With fewer, a confidence interval would mean little.
  static constexpr std::uint64_t min_count = 100;
  static constexpr std::uint64_t max_count = std::uint64_t{1} << 40;

  std::uint64_t count = std::uint64_t{1} << 24;
  std::uint64_t seed = default_seed;
};

void validate(Sampling sampling);

}  // namespace axfp
