// The tensor-core engine, which computes a dot product with the GPU's matrix instruction.
#pragma once

#include <memory>

#include "sim/engines/engine.hpp"
#include "sim/engines/tensor_design.hpp"

namespace axfp {

/// Its results have no flags, and a NaN has the bits that the chip gives it.
/// Throws ToolError unless the GPU is a Hopper.
std::unique_ptr<Engine> make_tensor_core_engine(const TensorDesign& design);

}  // namespace axfp
