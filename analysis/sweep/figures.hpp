// Which plots a sweep has, and what their files are called.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "analysis/sweep/row_names.hpp"

namespace axfp {

struct Figure {
  enum class Kind : std::uint8_t { trade_off, histogram, along_x, heat_map };

  Kind kind;
  /// Figures of one kind and group share a place on the page, where a menu for each of the
  /// `choices` picks one.
  std::string group;
  Words choices;
  /// Such as "mred-vs-area.svg".
  std::string file;
  /// Returns the SVG, or an empty string if the rows lack the values for it.
  std::function<std::string()> draw;
};

/// Every plot that the sweep could have. The list does not depend on whether the rows have been
/// measured. Both arguments must outlive it.
std::vector<Figure> possible_figures(const SweepTable& table, const RowNames& names);

}  // namespace axfp
