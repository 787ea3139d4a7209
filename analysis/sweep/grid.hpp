#pragma once

#include <string>
#include <vector>

#include "design/design_options.hpp"
#include "support/options.hpp"

namespace axfp {

/// One row of a sweep.
struct Point {
  Design design;
  Mode mode;
  /// What name_cores() calls its core, table or DUT.
  std::string core_name;
};

struct Grid {
  std::vector<Point> points;
  /// Why combinations were skipped, each reason once.
  std::vector<std::string> notes;
};

/// As expand_lists. Unless the options say otherwise, a design is combinational and has its mode
/// built in.
Grid expand_grid(const Unit& unit, Options options, const CodeLoader& loader = {});

/// The unit and the options that make a sweep of this one point.
std::vector<std::string> point_words(const Point& point);

}  // namespace axfp
