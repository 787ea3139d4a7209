// The netlist-cpu engine: a design's gates, compiled for this processor and run bit-parallel.
//
// Listed operations are transposed into planes, 256 at a time, and the results are transposed back.
// In a whole space only the first tile of operands is transposed: each later one differs from it in
// a few bits of the index, so those planes are simply inverted. The mode, and in a long run the
// first operand's sign and exponent, are then constants, and each choice of them gets a smaller
// program.
#pragma once

#include <memory>

#include "design/design.hpp"
#include "logic/compile/plane_program.hpp"
#include "logic/netlist.hpp"
#include "sim/engines/comparison.hpp"

namespace axfp {

/// The engine is fastest on ranges of a space that are at least this long.
inline constexpr std::uint64_t netlist_cpu_block_size = 1 << 23;

/// `datapath` is as obtain_datapath gives it.
std::unique_ptr<NetlistEngine> make_cpu_netlist_engine(
    const Design& design, logic::Netlist datapath,
    logic::GateRunner runner = logic::fastest_runner());

}  // namespace axfp
