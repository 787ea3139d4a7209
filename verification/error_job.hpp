#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/error_tally.hpp"
#include "verification/engines.hpp"

namespace axfp {

/// The operands that a design's error is measured on.
struct Population {
  Stimulus stimulus;
  /// For cosh, four to a binade of x, so that the error can be followed along x.
  std::vector<Range> pieces;
  std::string description;
  /// The user's own operands by index, in place of the stimulus.
  std::function<Operation(std::uint64_t)> own;

  bool is_sampled() const { return stimulus.source == Source::sampled; }
};

/// With fewer, a confidence interval would mean little.
inline constexpr std::uint64_t min_sample_count = 100;
inline constexpr std::uint64_t default_sample_count = std::uint64_t{1} << 24;

/// For mul, every pair of values in [1, 2), or `samples` of them if there are more than 2^32.
/// For cosh, every non-negative input whose cosh the format can hold.
Population default_population(const Design& design, Mode mode, std::uint64_t samples,
                              std::uint64_t seed);

struct ErrorProfile {
  struct Part {
    Range range;
    ErrorTally tally;
  };

  ErrorTally total;
  std::vector<Part> parts;
};

/// The figures do not depend on the number of threads.
ErrorProfile measure_population(EngineKind kind, const Design& design, const Workspace& workspace,
                                const Population& population, int jobs);

/// The parts of a cosh profile, merged into a few ranges of x. intel-ep's two doubled inputs stand
/// alone, since they would hide every other error.
std::vector<ErrorProfile::Part> coarse_ranges(const Design& design, const ErrorProfile& profile);

/// Half the width of the 95% confidence interval of a sampled mean.
double confidence_margin(const ErrorTally& tally, double mean);

}  // namespace axfp
