#pragma once

#include <string>
#include <vector>

#include "sim/netlist/netlist.hpp"

namespace axfp {

/// The top module of Yosys's write_json, made of $lut cells with up to three inputs and of ROMs.
/// The named ports become the inputs and outputs, in that order, and undefined bits become 0.
/// Throws InputError for a loop, and for a cell that holds state.
Netlist netlist_from_yosys(const std::string& json, const std::string& top,
                           const std::vector<std::string>& input_ports,
                           const std::vector<std::string>& output_ports);

}  // namespace axfp
