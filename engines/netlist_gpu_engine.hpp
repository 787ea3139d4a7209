#pragma once

#include <memory>
#include <optional>
#include <string>

#include "design/bit_slices.hpp"
#include "design/design.hpp"
#include "engines/comparison.hpp"
#include "engines/tensor_design.hpp"

namespace axfp {

/// Runs a netlist on the GPU. `code` is PTX or a cubin with the kernel of sim/netlist/ptx.hpp.
/// With `silicon`, compare() is against that instruction, and not the golden reference.
std::unique_ptr<NetlistEngine> make_gpu_netlist_engine(const Design& design,
                                                       const SliceLayout& layout,
                                                       const std::string& code,
                                                       const std::optional<TensorDesign>& silicon);

}  // namespace axfp
