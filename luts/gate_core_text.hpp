// A core of gates as Verilog and as C. The Verilog is also the form in which the shipped cores and
// a search's state are stored.
#pragma once

#include <string>
#include <string_view>

#include "luts/gate_core.hpp"

namespace axfp {

/// One module, `name` (x, y, p). `remarks` are whole lines for the comment above it.
std::string to_verilog(const GateCore& core, std::string_view name, std::string_view remarks = "");

/// One function, `name` (x, y), with the same gates under the same names.
std::string to_c(const GateCore& core, std::string_view name, std::string_view remarks = "");

/// The inverse of to_verilog, for a host with no Yosys. Throws InputError for any other Verilog.
GateCore parse_gate_core(std::string_view verilog);

}  // namespace axfp
