// A netlist in the Berkeley Logic Interchange Format, in which ABC gives the result of a mapping.
#pragma once

#include <string>
#include <string_view>

#include "logic/netlist.hpp"

namespace axfp::logic {

/// Signal n is called sn, and output k is called ok.
std::string to_blif(const Netlist& netlist);

/// Reads one combinational model whose tables have up to three inputs, in any order. The ports keep
/// their order. The gates come depth first from the outputs, without buffers and duplicates. Throws
/// InputError for anything else, such as a latch, a loop or a signal that nothing drives.
Netlist read_blif(std::string_view file);

}  // namespace axfp::logic
