#pragma once

#include <string>
#include <vector>

#include "analysis/error/histogram.hpp"

namespace axfp::plot {

/// There is at least one bin. `noun` is what was drawn, such as "sum". `notes` go below it.
std::string histogram_svg(const std::string& title, const ErrorHistogram& histogram, double bias,
                          std::string_view noun, const std::vector<std::string>& notes);

}  // namespace axfp::plot
