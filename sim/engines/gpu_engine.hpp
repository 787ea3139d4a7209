// The gpu engine, which runs the golden reference in CUDA.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "design/design.hpp"
#include "gpu/status.hpp"
#include "gpu/table_memory.hpp"
#include "sim/engines/engine.hpp"

namespace axfp {

class GpuEngine : public Engine {
 public:
  /// The last digest's time on the device.
  virtual double kernel_seconds() const = 0;
};

/// Throws ToolError if no GPU works. `memory` overrides the fastest one, for the benchmark.
/// Multipliers that need double precision, and cosh, always read a texture.
std::unique_ptr<GpuEngine> make_gpu_engine(const Design& design,
                                           std::optional<TableMemory> memory = std::nullopt);

}  // namespace axfp
