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
  /// Returns nothing if the rows lack the figures for it.
  std::function<std::string()> draw;
};

/// The list is the same before the rows are measured. It refers to both arguments.
std::vector<Figure> possible_figures(const SweepTable& table, const RowNames& names);

}  // namespace axfp
