// Places the labels of a plot's points so that they don't overlap.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/sweep/plot/svg.hpp"

namespace axfp::plot {

double label_width(const std::string& text);

/// Places labels one by one inside a box, each as near to its point as it can be. No label touches
/// another or a mark, and one crosses a line only where all else is much worse.
class Labeller {
 public:
  explicit Labeller(const Box& bounds) : bounds_{bounds} {}

  void avoid_mark(Spot at) { marks_.push_back(at); }
  /// Crossing a line of `weight` 1 costs a label as much as one more pixel of distance from its
  /// point.
  void avoid_line(const std::vector<Spot>& line, double weight);

  /// Draws a label, preferably in the direction `side` from its point. Returns false, and draws
  /// nothing, if no place is free.
  bool add(Svg& svg, Spot point, const std::string& text, Spot side);

 private:
  struct Segment {
    Spot from;
    Spot to;
    double weight = 0;
  };
  struct Place {
    Box box;
    Anchor anchor = Anchor::start;
    /// The line from the point to the label.
    Segment leader;
  };

  static Place place_at(Spot point, double angle, double distance, double width);
  std::optional<double> penalty_of(const Place& place, Spot side) const;

  Box bounds_;
  std::vector<Spot> marks_;
  std::vector<Segment> lines_;
  std::vector<Place> placed_;
};

}  // namespace axfp::plot
