// --retime: moves a pipeline's registers so that its stages are equally long.
//
// 1. From the outputs back, it traces the gates and steps over the registers, which leaves a
// netlist
//    without any.
// 2. logic/stage_cuts.hpp gives each gate of that netlist a stage.
// 3. The gates are built again, with a flip-flop wherever a signal goes on to a later stage.
#pragma once

#include <string>

#include "analysis/cost/costed_module.hpp"

namespace axfp {

/// Moves a pipeline's registers so that they cut its longest path evenly, with as few flip-flops as
/// that allows. Each stage keeps its clock and enable, so the handshake is unchanged. ABC's
/// retiming can't do this, since it moves no register across those of another enable.
///
/// Takes and returns Yosys's JSON of the hardware as NAND, NOR and NOT gates. Throws InputError
/// unless every path to the results passes the same stages, whose registers have no reset.
std::string retimed(const std::string& json, const CostedModule& hardware);

}  // namespace axfp
