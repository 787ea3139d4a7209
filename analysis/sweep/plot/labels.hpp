// Finds room for the names of points.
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
  explicit Labeller(const Box& room) : room_{room} {}

  void avoid_mark(Spot at) { marks_.push_back(at); }
  /// A crossing of `weight` 1 is as bad as a pixel of distance.
  void avoid_line(const std::vector<Spot>& line, double weight);

  /// The label leans towards `side`, a direction on the page. Returns false, and draws nothing, if
  /// there is no room.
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
    /// From the point to the label.
    Segment leader;
  };

  static Place place_at(Spot point, double angle, double distance, double width);
  std::optional<double> penalty_of(const Place& place, Spot side) const;

  Box room_;
  std::vector<Spot> marks_;
  std::vector<Segment> lines_;
  std::vector<Place> placed_;
};

}  // namespace axfp::plot
