// --retime: moves a pipeline's registers so that its stages are equally long.
//
// 1. From the outputs back, it traces the gates and steps over the registers, which leaves a
// netlist
//    without any.
// 2. logic/stage_cuts.hpp gives each gate of that netlist a stage.
// 3. The gates are built again, with a flip-flop wherever a signal goes on to a later stage.
#pragma once

#include <string>

#include "analysis/cost/hardware.hpp"

namespace axfp {

/// Moves a pipeline's registers so that they cut its longest path evenly, with the fewest
/// flip-flops that do. Each stage keeps its clock and enable, so the handshake stays as it is;
/// ABC's own retiming can't move registers across those of another enable.
///
/// In and out is Yosys's JSON of the hardware as NAND, NOR and NOT gates. Throws InputError unless
/// every path to its results passes the same stages, and those have no reset.
std::string retimed(const std::string& json, const Hardware& hardware);

}  // namespace axfp
