// Builds report.html, the page that shows a sweep's plots and table.
#pragma once

#include <string>
#include <vector>

#include "analysis/sweep/figures.hpp"

namespace axfp {

struct DrawnFigure {
  const Figure* figure;
  std::string svg;
};

/// report.html, with every plot inside it. Its script only switches plots and sorts tables.
std::string report_page(const SweepTable& table, const RowNames& names,
                        const std::vector<DrawnFigure>& figures);

}  // namespace axfp
