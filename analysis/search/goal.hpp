// What a search looks for: at each level of error, the cheapest core within the bounds.
#pragma once

#include <climits>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/search/pair_error.hpp"

namespace axfp::search {

enum class Figure : std::uint8_t { mred, rms, max_rel };

std::string_view to_string(Figure figure);
/// Throws InputError for an unknown name.
Figure parse_figure(std::string_view text);

/// Figures of the relative error of a core's product, before a unit rounds it.
struct ErrorFigures {
  double bias = 0;
  double mred = 0;
  double rms = 0;
  double max_rel = 0;

  double operator[](Figure figure) const;
};

/// `count` is the number of pairs whose error counts.
ErrorFigures figures_of(const ErrorSums& sums, std::size_t count);

/// What a search keeps down: the unit's area, the unit's energy, or the area of the core alone.
enum class Objective : std::uint8_t { area, energy, core_area };

/// Throws InputError for an unknown name.
Objective parse_objective(std::string_view text);

struct Goal {
  /// Every level is a whole number of millionths, and that number is part of its core's name.
  static constexpr double millionth = 1e-6;
  static constexpr double finest_level = 4e-5;
  static constexpr double coarsest_level = 0.4;

  Objective objective = Objective::area;
  Figure figure = Figure::mred;
  /// The bounds on `figure` to find a core for, in rising order.
  std::vector<double> levels;
  std::optional<double> max_bias;
  std::optional<double> max_rel;
  /// The most gates in a path after synthesis, inverters included.
  std::optional<int> max_depth;

  /// The transistors that each bit of the product takes outside the core, unless it is constant.
  /// The unit picks each bit of its result from two of them, with three gates.
  int output_price() const { return objective == Objective::core_area ? 0 : 12; }
  /// Synthesis leaves one inverter on the longest path, at its input.
  int most_gates_in_a_path() const { return max_depth ? *max_depth - 1 : INT_MAX; }
  /// The largest relative error that any one product may have. A bound on the mean alone would let
  /// rare products be arbitrarily wrong.
  double worst_allowed(double level) const;
  bool admits(const ErrorFigures& figures, double level) const;
};

/// The default levels. They rise by factors of about 1.5, from about the error of truncating to
/// `mant` bits up to that of a core with a few gates.
std::vector<double> usual_levels(Figure figure, int mant);

/// Throws InputError if a level or a bound is out of range, or the levels are out of order.
void validate(const Goal& goal);

}  // namespace axfp::search
