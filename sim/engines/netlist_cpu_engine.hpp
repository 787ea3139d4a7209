#pragma once

#include <memory>

#include "design/design.hpp"
#include "sim/engines/comparison.hpp"
#include "sim/netlist/netlist.hpp"
#include "sim/netlist/plane_program.hpp"

namespace axfp {

/// It is fastest on ranges of a space that are at least this long.
inline constexpr std::uint64_t netlist_cpu_block_size = 1 << 23;

/// Runs a design's datapath 256 operations at a time.
std::unique_ptr<NetlistEngine> make_cpu_netlist_engine(const Design& design, Netlist datapath,
                                                       GateRunner runner = fastest_runner());

}  // namespace axfp
