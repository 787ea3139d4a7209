#pragma once

#include <memory>

#include "sim/engines/engine.hpp"
#include "sim/engines/tensor_design.hpp"

namespace axfp {

/// The GPU's own matrix instruction. Its results have no flags, and the silicon's NaN.
/// Throws ToolError unless the card is a Hopper.
std::unique_ptr<Engine> make_tensor_core_engine(const TensorDesign& design);

}  // namespace axfp
