#include "analysis/sweep/plot/labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace axfp::plot {
namespace {

constexpr double label_font_size = 11.5;
constexpr double label_height = 14;
constexpr double mark_reach = 5;

/// Twice the signed area of the triangle: its sign says on which side of a line `c` lies.
double side_of(Spot a, Spot b, Spot c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool lines_cross(Spot a, Spot b, Spot c, Spot d) {
  return side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0;
}

bool line_meets(Spot from, Spot to, const Box& box) {
  return box.holds(box_at(from)) || box.holds(box_at(to)) ||
         lines_cross(from, to, {box.left, box.top}, {box.right, box.bottom}) ||
         lines_cross(from, to, {box.left, box.bottom}, {box.right, box.top});
}

}  // namespace

double label_width(const std::string& text) { return text_width(text, label_font_size) + 4; }

void Labeller::avoid_line(const std::vector<Spot>& line, double weight) {
  for (std::size_t k = 1; k < line.size(); ++k) lines_.push_back({line[k - 1], line[k], weight});
}

Labeller::Place Labeller::place_at(Spot point, double angle, double distance, double width) {
  const Spot way{std::cos(angle), std::sin(angle)};
  const auto along = [&](double length) {
    return Spot{point.x + length * way.x, point.y + length * way.y};
  };
  const Spot end = along(distance);
  // The text is anchored on its point's side, so that it stays near in a narrower font.
  const bool is_level = std::abs(way.x) > 0.1;
  const Anchor anchor = !is_level ? Anchor::middle : way.x > 0 ? Anchor::start : Anchor::end;
  const double left = end.x - width * (!is_level ? 0.5 : way.x > 0 ? 0 : 1);
  const double top = end.y + label_height * (way.y - 1) / 2;
  return {{left, top, left + width, top + label_height},
          anchor,
          {along(mark_reach), along(distance - 1)}};
}

std::optional<double> Labeller::penalty_of(const Place& place, Spot side) const {
  const Box& box = place.box;
  const Spot from = place.leader.from;
  const Spot to = place.leader.to;
  if (!bounds_.holds(box)) return std::nullopt;
  // A label straight above or below its point blocks its neighbours' places on both sides.
  double penalty = place.anchor == Anchor::middle ? 20 : 0;
  if ((to.x - from.x) * side.x + (to.y - from.y) * side.y < 0) penalty += 40;
  for (const Place& other : placed_) {
    if (box.grown(1).overlaps(other.box) || line_meets(from, to, other.box) ||
        line_meets(other.leader.from, other.leader.to, box)) {
      return std::nullopt;
    }
    if (lines_cross(from, to, other.leader.from, other.leader.to)) penalty += 60;
  }
  for (const Spot mark : marks_) {
    if (box.overlaps(box_at(mark).grown(mark_reach))) return std::nullopt;
    if (line_meets(from, to, box_at(mark).grown(3))) penalty += 25;
  }
  for (const Segment& line : lines_) {
    if (line_meets(line.from, line.to, box.grown(1))) penalty += line.weight;
  }
  return penalty;
}

bool Labeller::add(Svg& svg, Spot point, const std::string& text, Spot side) {
  constexpr int directions = 24;
  const double width = label_width(text);
  std::optional<Place> best;
  double least = std::numeric_limits<double>::infinity();
  for (double distance = 16; distance < std::min(least, 220.0);) {
    for (int k = 0; k < directions; ++k) {
      const Place place = place_at(point, 2 * std::numbers::pi * k / directions, distance, width);
      const auto penalty = penalty_of(place, side);
      if (!penalty || distance + *penalty >= least) continue;
      least = distance + *penalty;
      best = place;
    }
    distance *= 1.25;
  }
  if (!best) return false;
  placed_.push_back(*best);
  const Box& box = best->box;
  const double x = best->anchor == Anchor::start ? box.left + 2
                   : best->anchor == Anchor::end ? box.right - 2
                                                 : box.centre().x;
  svg.line(best->leader.from, best->leader.to, R"(stroke="#4a5565" stroke-width="0.7")");
  svg.text({x, box.centre().y}, best->anchor, text,
           fmt::format(R"(class="label" font-size="{}")", label_font_size));
  return true;
}

}  // namespace axfp::plot
