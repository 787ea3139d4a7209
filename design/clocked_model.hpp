// One interface to every unit's cycle-level model, for the code that compares it with RTL clock by
// clock.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "axfp/pipeline.hpp"
#include "design/controls.hpp"

namespace axfp {

/// Any unit's model, clock by clock, with all its lanes. See axfp/pipeline.hpp.
class ClockedModel {
 public:
  virtual ~ClockedModel() = default;
  virtual std::unique_ptr<ClockedModel> clone() const = 0;

  /// Runs one clock, and writes an Outputs for each lane.
  virtual void step(const Controls& controls, const std::uint64_t* operands, Outputs* outputs) = 0;
  virtual std::vector<StageProbes> probes(const Controls& controls, const std::uint64_t* operands,
                                          int lane) const = 0;
  virtual std::uint32_t occupied() const = 0;
};

/// A Pipeline for each lane. `Columns` says how many operands a lane takes, and builds the
/// Pipeline's inputs from them.
template <class Scalar, class Columns>
class ClockedLanes final : public ClockedModel {
 public:
  ClockedLanes(const Scalar& scalar, int lanes) : lanes_(lanes, scalar) {}

  std::unique_ptr<ClockedModel> clone() const override {
    return std::make_unique<ClockedLanes>(*this);
  }

  [[gnu::flatten]] void step(const Controls& controls, const std::uint64_t* operands,
                             Outputs* outputs) override {
    for (Scalar& lane : lanes_) {
      *outputs++ = lane.step(inputs_of(lane, controls, operands));
      operands += Columns::count(lane);
    }
  }

  std::vector<StageProbes> probes(const Controls& controls, const std::uint64_t* operands,
                                  int lane) const override {
    const Scalar& scalar = lanes_[lane];
    return scalar.probes(inputs_of(scalar, controls, operands + lane * Columns::count(scalar)));
  }

  std::uint32_t occupied() const override { return lanes_.front().occupied(); }

 private:
  static auto inputs_of(const Scalar& lane, const Controls& controls,
                        const std::uint64_t* operands) {
    auto in = Columns::inputs(lane, operands);
    in.tag = controls.tag;
    in.rm = controls.rm;
    in.ftz = controls.ftz;
    in.valid = controls.valid;
    in.ready = controls.ready;
    in.rst_n = controls.rst_n;
    return in;
  }

  std::vector<Scalar> lanes_;
};

/// The `Columns` of a Pipeline whose operands are Inputs::a, or Inputs::a and Inputs::b.
template <int columns>
struct PlainColumns {
  static_assert(columns <= 2);

  static constexpr int count(const auto& /*lane*/) { return columns; }
  static Inputs inputs(const auto& /*lane*/, const std::uint64_t* operands) {
    return {operands[0], columns == 2 ? operands[columns - 1] : 0};
  }
};

template <class Scalar, int columns>
using ClockedPipeline = ClockedLanes<Scalar, PlainColumns<columns>>;

}  // namespace axfp
