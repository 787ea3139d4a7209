#include "analysis/sweep/plot/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/round_step.hpp"

namespace axfp::plot {
namespace {

/// How much of a logarithmic axis is set aside for zero.
constexpr double zero_share = 0.12;

std::vector<double> multiples_between(double start, double end, double step) {
  std::vector<double> values;
  const double first = std::ceil(start / step - 1e-9);
  for (int k = 0; first + k <= end / step + 1e-9; ++k) values.push_back((first + k) * step);
  return values;
}

/// All in one notation, and on a linear axis with equally many decimals.
std::vector<Tick> spelt_ticks(const std::vector<double>& values, bool is_linear) {
  const bool needs_powers = std::ranges::any_of(values, [](double value) {
    return value != 0 && (std::abs(value) < 0.99e-4 || std::abs(value) >= 1e7);
  });
  const double step = values.size() > 1 ? values[1] - values[0] : 0;
  std::vector<Tick> ticks;
  for (const double value : values) {
    std::string digits = fmt::format("{:.10g}", value);
    if (value == 0) {
      digits = "0";
    } else if (needs_powers) {
      const double power = std::floor(std::log10(std::abs(value)) + 1e-9);
      digits = fmt::format("{:g}e{:.0f}", value / std::pow(10.0, power), power);
    } else if (is_linear && step > 0) {
      const int decimals = static_cast<int>(std::ceil(-std::log10(step) - 1e-6));
      digits = fmt::format("{:.{}f}", value, std::max(decimals, 0));
    }
    ticks.push_back({value, digits});
  }
  return ticks;
}

}  // namespace

Ruler::Ruler(Axis axis, const std::vector<double>& values, Margins margins, int most_ticks)
    : axis_{std::move(axis)} {
  std::vector<double> positive = values;
  std::erase_if(positive, [](double value) { return value <= 0; });
  if (axis_.scale == Scale::logarithmic && positive.empty()) axis_.scale = Scale::linear;
  if (axis_.scale != Scale::logarithmic) {
    const auto [least, most] = std::ranges::minmax(values);
    ticks_ = spelt_ticks(fit_linear(least, most, margins, most_ticks), true);
    return;
  }
  has_zero_apart_ = positive.size() < values.size();
  const auto [least, most] = std::ranges::minmax(positive);
  std::vector<double> marked = fit_logarithmic(least, most, margins, most_ticks);
  if (has_zero_apart_) marked.insert(marked.begin(), 0);
  ticks_ = spelt_ticks(marked, false);
}

std::vector<double> Ruler::fit_linear(double least, double most, Margins margins, int most_ticks) {
  // Values that differ only in their last digits get one tick between them.
  if (most - least <= 1e-6 * std::abs(most)) {
    const double reach = std::max(std::abs(most), 1.0);
    start_ = most - reach;
    end_ = most + reach;
    return {most};
  }
  start_ = least - margins.start * (most - least);
  end_ = most + margins.end * (most - least);
  const double step = round_step((end_ - start_) / most_ticks);
  // A margin may reach below zero, but values that are never negative get no negative ticks.
  const double first = least >= 0 ? std::max(start_, 0.0) : start_;
  return multiples_between(first, end_, axis_.scale == Scale::whole ? std::max(step, 1.0) : step);
}

std::vector<double> Ruler::fit_logarithmic(double least, double most, Margins margins,
                                           int most_ticks) {
  // A decade at least, so that there are ticks to read.
  const double decades = std::log10(most) - std::log10(least);
  start_ = std::log10(least) - std::max(margins.start * decades, (1 - decades) / 2);
  end_ = std::log10(most) + std::max(margins.end * decades, (1 - decades) / 2);
  const bool fits_minor_ticks = 3 * (end_ - start_) <= most_ticks + 1;
  const double step = std::ceil((end_ - start_) / most_ticks);
  std::vector<double> values;
  for (const double power : multiples_between(start_ - 1, end_, step)) {
    for (const double factor : {1, 2, 5}) {
      const double place = power + std::log10(factor);
      if ((factor == 1 || fits_minor_ticks) && place >= start_ && place <= end_)
        values.push_back(factor * std::pow(10.0, power));
    }
  }
  return values;
}

double Ruler::share(double value) const {
  if (axis_.scale != Scale::logarithmic) return (value - start_) / (end_ - start_);
  if (value <= 0) return zero_share / 2;
  const double first = break_share();
  return first + (1 - first) * (std::log10(value) - start_) / (end_ - start_);
}

double Ruler::break_share() const { return has_zero_apart_ ? zero_share : 0; }

Frame::Frame(Ruler across, Ruler upwards, double top, Spot size)
    : x{std::move(across)}, y{std::move(upwards)} {
  double widest = 0;
  for (const Tick& tick : y.ticks()) {
    const bool has_power = tick.digits.find('e') != std::string::npos;
    widest = std::max(widest, text_width(tick.digits) + (has_power ? font_size : 0));
  }
  const double left = std::ceil(widest) + 34;
  box = {left, top, left + size.x, top + size.y};
}

Spot Frame::spot(double x_value, double y_value) const {
  return {std::lerp(box.left, box.right, x.share(x_value)),
          std::lerp(box.bottom, box.top, y.share(y_value))};
}

std::vector<Spot> Frame::break_line() const {
  if (y.break_share() == 0) return {};
  const double at = std::lerp(box.bottom, box.top, y.break_share());
  return {{box.left, at}, {box.right, at}};
}

void Frame::draw(Svg& svg) const {
  constexpr std::string_view grid = R"(stroke="#e2e6ec")";
  for (const auto& [value, digits] : x.ticks()) {
    const double at = spot(value, 0).x;
    svg.line({at, box.top}, {at, box.bottom}, grid);
    svg.number({at, box.bottom + 16}, Anchor::middle, digits);
  }
  for (const auto& [value, digits] : y.ticks()) {
    const double at = spot(0, value).y;
    svg.line({box.left, at}, {box.right, at}, grid);
    svg.number({box.left - 6, at}, Anchor::end, digits);
  }
  if (y.break_share() > 0) svg.line(break_line(), R"(stroke="#4a5565" stroke-dasharray="2 4")");
  svg.rectangle(box, R"(fill="none" stroke="#4a5565")");
  svg.text({box.centre().x, box.bottom + 36}, Anchor::middle, x.label());
  svg.upright_text({12, box.centre().y}, y.label());
}

}  // namespace axfp::plot
