// The values that a simulation applies to a unit's inputs in each clock.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "design/controls.hpp"
#include "design/design.hpp"

namespace axfp {

/// A unit's input ports, clock after clock.
class PortInputs {
 public:
  PortInputs() = default;
  PortInputs(std::size_t lanes, std::size_t columns) { reset(lanes, columns); }

  /// Leaves no clocks, but keeps the memory.
  void reset(std::size_t lanes, std::size_t columns) {
    lanes_ = lanes;
    columns_ = columns;
    clocks_ = 0;
    operands_.resize(controls_.size() * lanes * columns);
  }

  /// Adds an idle clock, whose operands are arbitrary until they are set, and returns its number.
  std::size_t add_clock() {
    if (clocks_ == controls_.size()) {
      controls_.resize(2 * clocks_ + 1);
      operands_.resize(controls_.size() * lanes_ * columns_);
    }
    controls_[clocks_] = {};
    return clocks_++;
  }

  void add_idle_clock() { std::fill_n(operands(add_clock()), lanes_ * columns_, 0); }

  /// Puts the operations from row `first` on into a clock's lanes.
  void set_operands(std::size_t clock, OperationSpan from, std::size_t first) {
    std::uint64_t* to = operands(clock);
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      for (int column = 0; column < from.columns; ++column)
        *to++ = from.column(column)[first + lane];
    }
  }

  std::size_t lanes() const { return lanes_; }
  std::size_t clocks() const { return clocks_; }
  std::size_t operands_per_clock() const { return lanes_ * columns_; }

  Controls& controls(std::size_t clock) { return controls_[clock]; }
  const Controls& controls(std::size_t clock) const { return controls_[clock]; }
  std::uint64_t* operands(std::size_t clock) { return &operands_[clock * operands_per_clock()]; }
  const std::uint64_t* operands(std::size_t clock) const {
    return &operands_[clock * operands_per_clock()];
  }

  Range all() const { return {0, clocks_}; }

 private:
  std::vector<Controls> controls_;
  std::vector<std::uint64_t> operands_;
  std::size_t lanes_ = 1;
  std::size_t columns_ = 0;
  std::size_t clocks_ = 0;
};

/// A reset, then one packet a clock with no stalls, then idle clocks until the last is out.
/// Packet k is offered in clock k + 1, and has tag k.
void drive_at_full_rate(OperationSpan slots, const Design& design, PortInputs& inputs);

}  // namespace axfp
