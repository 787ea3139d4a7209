#pragma once

#include <cstdint>
#include <memory>

#include "sim/netlist/steps.hpp"

namespace axfp {

inline constexpr int plane_lanes = 8;

/// One signal of 256 operations; see design/bit_slices.hpp. Without AVX the compiler would align
/// the vector type to less than its size.
struct alignas(4 * plane_lanes) Plane {
  using Lanes = std::uint32_t __attribute__((vector_size(4 * plane_lanes)));
  Lanes lanes;
};

/// Every program can do this many tiles in a run, or a multiple.
inline constexpr int fewest_tiles = 2;

/// A list of steps, ready to run on this processor. Each thread makes its own.
class PlaneProgram {
 public:
  virtual ~PlaneProgram() = default;

  /// How many tiles one run may do.
  virtual int capacity() const = 0;
  /// Runs leave the inputs as they are.
  virtual Plane* inputs(int tile) = 0;
  virtual void run(int tiles) = 0;
  virtual const Plane* outputs(int tile) const = 0;
};

/// Straight-line machine code, or null if this processor lacks AVX2.
std::unique_ptr<PlaneProgram> compile_for_avx2(const StepList& list);

/// A loop over the steps, for every other processor.
std::unique_ptr<PlaneProgram> interpret(StepList list);

/// The faster of the two that this processor has.
inline std::unique_ptr<PlaneProgram> fastest_program(StepList list) {
  std::unique_ptr<PlaneProgram> program = compile_for_avx2(list);
  return program ? std::move(program) : interpret(std::move(list));
}

}  // namespace axfp
