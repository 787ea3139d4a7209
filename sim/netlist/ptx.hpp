#pragma once

#include <string>

#include "engine/bit_slices.hpp"
#include "sim/cache.hpp"
#include "sim/netlist/netlist.hpp"

namespace axfp {

/// The kernel that gpu/netlist_engine.hpp describes, with one lop3 for each gate.
std::string to_ptx(const Netlist& netlist, SliceLayout layout);

/// Machine code for an architecture such as 90, from the cache or from ptxas. With neither, the
/// PTX itself, which the driver then compiles and keeps in its own cache.
std::string obtain_gpu_code(const std::string& ptx, int architecture, const Cache& cache);

}  // namespace axfp
