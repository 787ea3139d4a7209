#include "analysis/search/goal.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/search/pairs.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::search {
namespace {

constexpr std::array figure_names{"mred", "rms", "max_rel"};
constexpr std::size_t max_levels = 256;
/// A truncated multiplier's worst error is 4 to 8 times its mean.
constexpr double worst_to_mean = 12;
/// pair_error() saturates at a half, so no bound may reach that.
constexpr double worst_ever = 0.45;

}  // namespace

std::string_view to_string(Figure figure) { return figure_names.at(static_cast<int>(figure)); }

Figure parse_figure(std::string_view text) {
  const auto* const found = std::ranges::find(figure_names, text);
  if (found == figure_names.end())
    throw InputError{"--figure takes mred, rms or max_rel, not '{}'", excerpt(text)};
  return static_cast<Figure>(found - figure_names.begin());
}

Objective parse_objective(std::string_view text) {
  constexpr std::array names{"area", "energy", "core_area"};
  const auto* const found = std::ranges::find(names, text);
  if (found == names.end())
    throw InputError{"--cost takes area, energy or core_area, not '{}'", excerpt(text)};
  return static_cast<Objective>(found - names.begin());
}

double ErrorFigures::operator[](Figure figure) const {
  return figure == Figure::mred ? mred : figure == Figure::rms ? rms : max_rel;
}

ErrorFigures figures_of(const ErrorSums& sums, std::size_t count) {
  const auto mean = [&](auto sum) { return static_cast<double>(sum) / static_cast<double>(count); };
  return {mean(sums.sum) / error_scale, mean(sums.magnitudes) / error_scale,
          std::sqrt(mean(sums.squares)) / error_scale,
          static_cast<double>(sums.worst_magnitude()) / error_scale};
}

double Goal::worst_allowed(double level) const {
  const double bound = max_rel.value_or(worst_to_mean * level);
  return std::min({bound, figure == Figure::max_rel ? level : bound, worst_ever});
}

bool Goal::admits(const ErrorFigures& figures, double level) const {
  // Leave a margin for pair_error()'s rounding, so that the exact figure in the report meets the
  // level too.
  constexpr double rounding = 1.0 / error_scale;
  return figures[figure] + rounding <= level &&
         figures.max_rel + rounding <= worst_allowed(level) &&
         (!max_bias || std::abs(figures.bias) + rounding <= *max_bias);
}

std::vector<double> usual_levels(Figure figure, int mant) {
  const double scale = figure == Figure::max_rel ? 4 : 1;
  const double finest = std::max(scale * 0.1 / (1 << mant),
                                 mant > PairList::max_listed_mant ? Goal::finest_level : 2e-4);
  std::vector<double> levels;
  for (int decade = 1; decade <= 10'000; decade *= 10) {
    for (const int step : {10, 15, 22, 33, 47, 68}) {
      const double level = decade * step * Goal::millionth;
      if (level >= finest && level <= scale * 0.07) levels.push_back(level);
    }
  }
  return levels;
}

void validate(const Goal& goal) {
  if (goal.levels.empty() || goal.levels.size() > max_levels)
    throw InputError{"a search takes 1 to {} levels", max_levels};
  double previous = 0;
  for (const double level : goal.levels) {
    if (!(level > Goal::finest_level - Goal::millionth / 2 && level <= Goal::coarsest_level)) {
      throw InputError{"a level is a plain ratio from {:f} to {}, such as 0.01 for 1%, not {}",
                       Goal::finest_level, Goal::coarsest_level, level};
    }
    if (std::abs(std::remainder(level, Goal::millionth)) > 1e-12)
      throw InputError{"a level is a whole number of millionths, and {} is not", level};
    if (level < previous + Goal::millionth / 2)
      throw InputError{"the level {:g} is there twice, or out of order", level};
    previous = level;
  }
  if (goal.max_rel && *goal.max_rel < Goal::finest_level)
    throw InputError{"--max-rel must be {:f} or more", Goal::finest_level};
  if (goal.max_bias && *goal.max_bias < Goal::millionth)
    throw InputError{"--max-bias must be 0.000001 or more"};
}

}  // namespace axfp::search
