// Draws a scatter or line plot as SVG, with a legend, a Pareto front and labels.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/sweep/plot/axis.hpp"

namespace axfp::plot {

struct Mark {
  double x = 0;
  double y = 0;
  std::string name;
  /// How far x is uncertain, as a ratio. It is drawn for marks on the front.
  double x_spread = 0;
};

struct Series {
  std::string name;
  std::vector<Mark> marks;
  bool is_joined = true;
};

struct XyPlot {
  enum class Style : std::uint8_t { marks, marks_and_lines, lines };

  /// For screen readers. A paper has a caption in its place.
  std::string title;
  Axis x;
  Axis y;
  Style style = Style::marks;
  /// Together they must have at least one mark.
  std::vector<Series> series;
  /// The Pareto front, from the best x to the best y. It is drawn as a staircase.
  std::vector<Mark> front;
  /// The direction on the page from the front towards better designs. No mark lies there, so labels
  /// can.
  Spot free_side;
  std::optional<Mark> baseline;
  /// The marks whose names are shown. Earlier ones get the better places.
  std::vector<Mark> labelled;
  /// Sentences below the plot, on what it leaves out.
  std::vector<std::string> notes;
};

std::string to_svg(const XyPlot& plot);

}  // namespace axfp::plot
