// A plot's axes: fitting a range to the values, choosing ticks, and drawing the frame.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/sweep/plot/svg.hpp"

namespace axfp::plot {

/// A `whole` axis is linear, with ticks only at whole numbers.
enum class Scale : std::uint8_t { linear, whole, logarithmic };

struct Axis {
  std::string label;
  Scale scale = Scale::linear;
};

struct Tick {
  double value = 0;
  std::string digits;
};

/// What is left free at each end of an axis, as a share of what its values take.
struct Margins {
  double start = 0;
  double end = 0;
};

/// An axis that is fitted to its values. A logarithmic axis shows zero at its start, behind a
/// break.
class Ruler {
 public:
  Ruler(Axis axis, const std::vector<double>& values, Margins margins, int most_ticks);

  const std::string& label() const { return axis_.label; }
  const std::vector<Tick>& ticks() const { return ticks_; }
  /// The value's position along the axis, from 0 at the start to 1 at the end.
  double share(double value) const;
  /// The position of the break between zero and the other values, or 0 if there is none.
  double break_share() const;

 private:
  std::vector<double> fit_linear(double least, double most, Margins margins, int most_ticks);
  std::vector<double> fit_logarithmic(double least, double most, Margins margins, int most_ticks);

  Axis axis_;
  /// The ends, or their logarithms.
  double start_ = 0;
  double end_ = 1;
  bool has_zero_apart_ = false;
  std::vector<Tick> ticks_;
};

/// Two axes around a box.
struct Frame {
  /// Leaves a margin on the left for the ticks' numbers.
  Frame(Ruler across, Ruler upwards, double top, Spot size);

  Spot spot(double x_value, double y_value) const;
  /// The line that marks the break of a logarithmic y axis. Empty if it has none.
  std::vector<Spot> break_line() const;
  /// The grid, the ticks and the axes' labels. They need 46 pixels below the box.
  void draw(Svg& svg) const;

  Ruler x;
  Ruler y;
  Box box;
};

}  // namespace axfp::plot
