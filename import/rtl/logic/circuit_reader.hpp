#pragma once

#include <string>
#include <string_view>

#include "import/rtl/declarations.hpp"
#include "import/rtl/logic/circuit.hpp"

namespace axfp::frontend {

/// From Yosys's write_json of a flat module of word-level cells. Throws InputError for a cell that
/// has no meaning as gates, and for a module that drives its own input.
Circuit read_circuit(std::string_view json, const std::string& module,
                     const Declarations& declarations);

}  // namespace axfp::frontend
