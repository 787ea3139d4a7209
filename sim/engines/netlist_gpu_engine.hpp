#pragma once

#include <memory>
#include <optional>

#include "design/design.hpp"
#include "sim/engines/comparison.hpp"
#include "sim/engines/tensor_design.hpp"
#include "sim/netlist/netlist.hpp"

namespace axfp {

/// Runs a netlist on the GPU.
/// With `silicon`, compare() is against that instruction, and not the golden reference.
std::unique_ptr<NetlistEngine> make_gpu_netlist_engine(const Design& design, Netlist netlist,
                                                       const std::optional<TensorDesign>& silicon,
                                                       const Context& context);

}  // namespace axfp
