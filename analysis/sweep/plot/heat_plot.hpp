// Draws a heat map of a core's error as SVG.
#pragma once

#include <string>
#include <vector>

namespace axfp::plot {

/// `errors` is a square of `side` rows, the first of which is drawn lowest.
std::string heat_svg(const std::string& title, const std::vector<double>& errors, int side);

}  // namespace axfp::plot
