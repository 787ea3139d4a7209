#include "analysis/sweep/plot/xy_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/sweep/plot/labels.hpp"
#include "support/text.hpp"

namespace axfp::plot {
namespace {

constexpr std::string_view front_style = R"(stroke="#c3cad4" stroke-width="4")";
constexpr std::string_view spread_style = R"(stroke="#4a5565")";

/// Okabe and Ito's colours, which colour-blind readers can tell apart, and shapes and dashes for a
/// print in grey.
class SeriesLook {
 public:
  SeriesLook(std::size_t number, XyPlot::Style style) : number_{number}, style_{style} {}

  void draw_line(Svg& svg, const std::vector<Spot>& spots) const {
    constexpr std::array dashes{"none", "6 3", "2 3", "8 3 2 3"};
    const std::size_t dash = style_ == XyPlot::Style::lines ? number_ : number_ / colours.size();
    svg.line(spots, fmt::format(R"(class="series" stroke="{}" stroke-dasharray="{}" {})", colour(),
                                dashes.at(dash % dashes.size()),
                                style_ == XyPlot::Style::marks ? R"(stroke-opacity="0.35")"
                                                               : R"(stroke-width="1.6")"));
  }

  void draw_mark(Svg& svg, Spot at, const std::string& tip) const {
    constexpr std::array shapes{"m-4,0a4,4 0 1 0 8,0a4,4 0 1 0 -8,0z",
                                "m-3.5,-3.5h7v7h-7z",
                                "m0,-5l4.8,8.3h-9.6z",
                                "m0,-5l5,5l-5,5l-5,-5z",
                                "m0,5l4.8,-8.3h-9.6z",
                                "m-1.6,-4.8h3.2v3.2h3.2v3.2h-3.2v3.2h-3.2v-3.2h-3.2v-3.2h3.2z"};
    if (style_ == XyPlot::Style::lines) return;
    svg.add(fmt::format(R"(<path d="M{:.1f},{:.1f}{}" fill="{}"{})", at.x, at.y,
                        shapes.at(number_ % shapes.size()), colour(),
                        tip.empty() ? "/>" : "><title>" + escaped(tip) + "</title></path>"));
  }

 private:
  static constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};

  const char* colour() const { return colours.at(number_ % colours.size()); }

  std::size_t number_;
  XyPlot::Style style_;
};

/// A name is shown whole if it would look like another when it is shortened.
template <class Named>
std::string shortened_among(const std::vector<Named>& all, const std::string& name) {
  const std::string brief = shortened(name);
  if (brief == name) return name;
  const std::string_view start = std::string_view{brief}.substr(0, brief.find("\u2026"));
  const auto is_alike = [&](const Named& each) {
    return each.name.starts_with(start) && each.name != name && shortened(each.name) == brief;
  };
  return std::ranges::any_of(all, is_alike) ? name : brief;
}

void draw_ring(Svg& svg, Spot at) {
  svg.add(fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="7.5" fill="none" stroke="black"/>)",
                      at.x, at.y));
}

void draw_whisker(Svg& svg, Spot left, Spot right) {
  svg.add(fmt::format(R"(<path d="M{:.1f},{:.1f}v6m0,-3H{:.1f}m0,-3v6" fill="none" {}/>)", left.x,
                      left.y - 3, right.x, spread_style));
}

Frame frame_of(const XyPlot& plot) {
  std::vector<double> across;
  std::vector<double> upwards;
  for (const Series& series : plot.series) {
    for (const Mark& mark : series.marks) {
      across.push_back(mark.x);
      upwards.push_back(mark.y);
    }
  }
  for (const Mark& mark : plot.front)
    across.insert(across.end(), {mark.x * (1 - mark.x_spread), mark.x * (1 + mark.x_spread)});
  constexpr Spot size{540, 380};
  constexpr double usual = 0.06;
  double widest = 0;
  for (const Mark& mark : plot.front) widest = std::max(widest, label_width(shortened(mark.name)));
  const double label_margin = std::min(widest + 30, size.x / 3);
  const bool is_crowded = plot.front.size() > 4;
  const double beside = is_crowded ? label_margin * (1 + usual) / (size.x - label_margin) : usual;
  const double beyond = is_crowded ? 0.16 : usual;
  const auto [free_x, free_y] = plot.free_side;
  return {{plot.x, across, {free_x < 0 ? beside : usual, free_x > 0 ? beside : usual}, 9},
          {plot.y, upwards, {usual, free_y < 0 ? beyond : usual}, 8},
          10,
          size};
}

void draw_front(Svg& svg, const std::vector<Mark>& front, const Frame& frame, Labeller& labeller) {
  std::vector<Spot> stairs;
  for (const Mark& mark : front) {
    const Spot at = frame.spot(mark.x, mark.y);
    if (!stairs.empty()) stairs.push_back({at.x, stairs.back().y});
    stairs.push_back(at);
  }
  if (front.size() > 1) svg.line(stairs, fmt::format(R"(class="front" {})", front_style));
  labeller.avoid_line(stairs, 60);
  for (const Mark& mark : front) {
    if (mark.x_spread == 0) continue;
    const Spot left = frame.spot(mark.x * (1 - mark.x_spread), mark.y);
    const Spot right = frame.spot(mark.x * (1 + mark.x_spread), mark.y);
    draw_whisker(svg, left, right);
    labeller.avoid_line({left, right}, 60);
  }
}

void draw_series(Svg& svg, const XyPlot& plot, const Frame& frame, Labeller& labeller) {
  for (std::size_t k = 0; k < plot.series.size(); ++k) {
    const Series& series = plot.series[k];
    const SeriesLook look{k, plot.style};
    std::vector<Spot> spots;
    spots.reserve(series.marks.size());
    for (const Mark& mark : series.marks) spots.push_back(frame.spot(mark.x, mark.y));
    if (series.is_joined && spots.size() > 1) {
      look.draw_line(svg, spots);
      labeller.avoid_line(spots, 30);
    }
    for (const Mark& mark : series.marks) {
      const Spot at = frame.spot(mark.x, mark.y);
      look.draw_mark(svg, at, fmt::format("{}: {:.5g}, {:.5g}", mark.name, mark.x, mark.y));
      labeller.avoid_mark(at);
    }
  }
}

/// Returns its bottom right corner.
Spot draw_legend(Svg& svg, const XyPlot& plot, const Box& beside, std::size_t unlabelled) {
  const double left = beside.right + 14;
  Spot corner{left, beside.top - 10};
  // Returns the ends of the entry's sample.
  const auto entry = [&](const std::string& name) {
    corner = {std::max(corner.x, left + 34 + text_width(name)), corner.y + 19};
    svg.text({left + 30, corner.y}, Anchor::start, name);
    return std::vector<Spot>{{left, corner.y}, {left + 24, corner.y}};
  };
  for (std::size_t k = 0; k < plot.series.size(); ++k) {
    const Series& series = plot.series[k];
    const SeriesLook look{k, plot.style};
    const std::vector<Spot> sample = entry(shortened_among(plot.series, series.name));
    if (series.is_joined && series.marks.size() > 1) look.draw_line(svg, sample);
    look.draw_mark(svg, {left + 12, corner.y}, "");
  }
  corner.y += 8;
  if (plot.front.size() > 1) svg.line(entry("Pareto front"), front_style);
  if (std::ranges::any_of(plot.front, [](const Mark& mark) { return mark.x_spread > 0; })) {
    const std::vector<Spot> sample = entry("spread");
    draw_whisker(svg, sample[0], sample[1]);
  }
  if (plot.baseline) draw_ring(svg, {left + 12, entry("baseline")[0].y});
  if (unlabelled > 0) entry("no room for " + counted(unlabelled, "label"));
  return {corner.x, corner.y + 6};
}

}  // namespace

std::string to_svg(const XyPlot& plot) {
  const Frame frame = frame_of(plot);
  Svg svg;
  frame.draw(svg);
  Labeller labeller{frame.box.grown(-2)};
  labeller.avoid_line(frame.break_line(), 30);
  draw_front(svg, plot.front, frame, labeller);
  draw_series(svg, plot, frame, labeller);
  if (plot.baseline) draw_ring(svg, frame.spot(plot.baseline->x, plot.baseline->y));
  std::size_t unlabelled = 0;
  for (const Mark& mark : plot.labelled) {
    const bool is_on_front = std::ranges::count(plot.front, mark.name, &Mark::name) > 0;
    const Spot side = is_on_front ? plot.free_side : Spot{-plot.free_side.x, -plot.free_side.y};
    if (!labeller.add(svg, frame.spot(mark.x, mark.y), shortened_among(plot.labelled, mark.name),
                      side))
      ++unlabelled;
  }
  const Spot corner = draw_legend(svg, plot, frame.box, unlabelled);
  const Spot size =
      svg.notes({corner.x + 4, std::max(corner.y, frame.box.bottom + 46)}, plot.notes);
  return svg.document(size, plot.title);
}

}  // namespace axfp::plot
