#pragma once

#include <memory>
#include <string>

#include "design/bit_slices.hpp"
#include "design/design.hpp"
#include "engines/comparison.hpp"

namespace axfp {

/// Runs a netlist on the GPU. `code` is PTX or a cubin with the kernel of sim/netlist/ptx.hpp.
std::unique_ptr<NetlistEngine> make_gpu_netlist_engine(const Design& design,
                                                       const SliceLayout& layout,
                                                       const std::string& code);

}  // namespace axfp
