// One row of a sweep: a design, verified, measured and synthesised.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/cost/synthesis.hpp"
#include "analysis/error/error.hpp"
#include "analysis/error/histogram.hpp"
#include "analysis/error/operand_file.hpp"
#include "analysis/sweep/grid.hpp"
#include "verification/unchecked.hpp"

namespace axfp {

/// What is found out about each point.
struct RowSettings {
  /// What measures the error: gpu, cpu or model. By default the golden reference.
  std::optional<EngineKind> engine;
  bool verify = true;
  bool area = true;
  CostSettings cost;
  std::optional<OperandFile> operands;
  Sampling sampling;

  EngineKind error_engine(const Design& design) const {
    return engine ? *engine : golden_engine(design);
  }
  Population population(const Point& point) const;
};

enum class Verified : std::uint8_t { yes, skipped, failed };

std::string_view to_string(Verified verified);

/// What is known of one point. One whose RTL failed has no figures.
struct Row {
  Point point;
  /// The point's place in the grid.
  std::size_t number = 0;
  Verified verified = Verified::skipped;
  /// A fault in its RTL that is no mismatch, such as an undefined result. Empty if there is none.
  std::string fault;
  /// What the check of its RTL left out.
  std::vector<Unchecked> unchecked;
  std::string population;
  /// What chose the population of the user's own RTL.
  std::optional<ExponentCheck> exponents;
  /// What computed the results whose error this is.
  EngineKind error_engine = EngineKind::cpu;
  bool sampled = false;
  /// The products in each sum, or 0.
  std::uint64_t length = 0;
  ErrorProfile error;
  ErrorHistogram histogram;
  std::optional<Cost> cost;
  /// Of the core alone, in the same units.
  std::optional<Cost> core_cost;

  bool has_error_figures() const { return error.total.measured > 0; }
  /// For a unit that makes sums, the area for each product that it takes in a clock; else the area.
  double comparable_area() const;
  /// The results that are in no error figure: as a share of all, and as left_out_text() has them.
  double left_out_share() const;
  std::string left_out() const;
  std::string core_name() const;
};

/// The random operations that follow the corner cases when a row's RTL is verified. A unit that
/// adds K products at once gets a Kth of them.
inline constexpr std::uint64_t verified_random_count = 1'000'000;

/// Verifies, measures and synthesises one point. Each of the three is kept in the cache as soon as
/// it is done, which is how an interrupted sweep resumes.
Row make_row(const Point& point, const RowSettings& settings, const Context& context);

}  // namespace axfp
