// Reads Yosys's word-level cells into a Circuit. All of the RTL that is proved, or run as a
// netlist, comes in this way.
#pragma once

#include <string>
#include <string_view>

#include "import/rtl/circuit/circuit.hpp"
#include "import/rtl/declarations.hpp"

namespace axfp::frontend {

/// From Yosys's write_json of a flat module of word-level cells. Throws InputError for a cell that
/// has no meaning as gates, and for a module that drives its own input.
Circuit read_circuit(std::string_view json, const std::string& module,
                     const Declarations& declarations);

/// The same for a module that Yosys has rewritten, whose variables have no declarations.
Circuit read_circuit(std::string_view json, const std::string& module);

}  // namespace axfp::frontend
