// The error of a design's results against the true values.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/error/exponent_check.hpp"
#include "analysis/error/operand_file.hpp"
#include "design/error_tally.hpp"
#include "design/population.hpp"
#include "sim/engines/engine_list.hpp"

namespace axfp {

struct ErrorProfile {
  struct Part {
    Range range;
    ErrorTally tally;
  };

  ErrorTally total;
  std::vector<Part> parts;
};

/// The figures do not depend on the number of threads.
ErrorProfile measure_population(EngineKind kind, const Design& design, const Context& context,
                                const Population& population);

/// A profile's parts, merged into the few ranges that the unit's reports show.
std::vector<ErrorProfile::Part> coarse_ranges(const Design& design, const ErrorProfile& profile);

/// Half the width of the 95% confidence interval of a sampled mean.
double confidence_margin(const ErrorTally& tally, double mean);

/// What the errors of sums are divided by.
inline constexpr std::string_view sum_error_scale = "the sum of the products' magnitudes";

struct ErrorSettings {
  Design design;
  Mode mode;
  /// In place of the unit's own population.
  std::optional<OperandFile> operands;
  /// It is refused for a population that needs no sampling.
  std::optional<Sampling> sampling;
  /// By default the golden reference.
  std::optional<EngineKind> engine;
};

struct ErrorResult {
  ErrorProfile profile;
  /// What was measured, in words.
  std::string population;
  bool is_sampled = false;
  EngineKind engine = EngineKind::cpu;
  /// The products in each sum, or 0.
  std::uint64_t length = 0;
  /// What chose the population of the user's own RTL.
  std::optional<ExponentCheck> exponents;
};

/// Whether the results come from the user's own RTL, on operands that the user did not choose.
bool needs_exponent_check(const Design& design, EngineKind kind, const Sampling& sampling);

ErrorResult measure_error(const ErrorSettings& settings, const Context& context);

}  // namespace axfp
