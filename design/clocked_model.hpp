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

  /// Gives an Outputs for each lane.
  virtual void step(const Controls& controls, const std::uint64_t* operands, Outputs* outputs) = 0;
  virtual std::vector<StageProbes> probes(const Controls& controls, const std::uint64_t* operands,
                                          int lane) const = 0;
  virtual std::uint32_t occupied() const = 0;
};

/// For a Pipeline whose operands are the a, or the a and the b, of Inputs.
template <class Scalar, int columns>
class ClockedPipeline final : public ClockedModel {
  static_assert(columns <= 2);

 public:
  ClockedPipeline(const Scalar& scalar, int lanes) : lanes_(lanes, scalar) {}

  std::unique_ptr<ClockedModel> clone() const override {
    return std::make_unique<ClockedPipeline>(*this);
  }

  [[gnu::flatten]] void step(const Controls& controls, const std::uint64_t* operands,
                             Outputs* outputs) override {
    for (Scalar& lane : lanes_) {
      *outputs++ = lane.step(inputs_of(controls, operands));
      operands += columns;
    }
  }

  std::vector<StageProbes> probes(const Controls& controls, const std::uint64_t* operands,
                                  int lane) const override {
    return lanes_[lane].probes(inputs_of(controls, operands + lane * columns));
  }

  std::uint32_t occupied() const override { return lanes_.front().occupied(); }

 private:
  static Inputs inputs_of(const Controls& controls, const std::uint64_t* operands) {
    return {operands[0],    columns == 2 ? operands[columns - 1] : 0,
            controls.tag,   controls.rm,
            controls.ftz,   controls.valid,
            controls.ready, controls.rst_n};
  }

  std::vector<Scalar> lanes_;
};

}  // namespace axfp
