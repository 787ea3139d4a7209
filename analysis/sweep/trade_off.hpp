// One figure of the rows against another, such as error against area.
#pragma once

#include <string>
#include <vector>

#include "analysis/sweep/plot/xy_plot.hpp"
#include "analysis/sweep/row_names.hpp"

namespace axfp {

/// A field that can be an axis.
struct Quantity {
  /// For menus and the names of files.
  std::string name;
  std::string key;
  plot::Axis axis;
  Better better = Better::lower;
};

/// Every quantity that a sweep of these rows could plot, whether it was measured or not. The page
/// opens with the first measured one on each axis.
std::vector<Quantity> vertical_quantities(const SweepTable& table);
std::vector<Quantity> horizontal_quantities(const SweepTable& table, const RowNames& names);

/// The marks on the front, from the least x to the least y. A mark is on it only if its x is below
/// that of every mark with a better y by more than the spread. Marks that tie in both are all kept.
std::vector<plot::Mark> pareto_front(std::vector<plot::Mark> marks);

/// The plot of y against x. Empty if no row has both.
std::string trade_off_svg(const SweepTable& table, const RowNames& names, const Quantity& x,
                          const Quantity& y);

}  // namespace axfp
