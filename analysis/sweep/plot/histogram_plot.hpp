// Draws a histogram of errors as SVG.
#pragma once

#include <string>
#include <vector>

#include "analysis/error/histogram.hpp"

namespace axfp::plot {

/// The histogram must have at least one bin. `noun` is what was counted, such as "sum". `notes` go
/// below the plot.
std::string histogram_svg(const std::string& title, const ErrorHistogram& histogram, double bias,
                          std::string_view noun, const std::vector<std::string>& notes);

}  // namespace axfp::plot
