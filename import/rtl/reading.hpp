// The ways in which tools read one design. Each has macros of its own, and only synthesis skips
// translate_off regions, so each may see other code.
#pragma once

#include <string>

#include "support/text.hpp"

namespace axfp {

/// By default, that of the Yosys which makes the netlist.
struct Reading {
  enum class Tool {
    synthesis,
    /// Yosys, but with Verilator's macros, the assertions and the translate_off regions.
    simulation,
    verilator,
  };

  Tool tool = Tool::synthesis;
  /// One that is defined besides the tool's own, such as YOSYS. It may be empty.
  std::string macro;
  /// Whether Yosys reads the design for its assertions and case pragmas.
  bool has_checks = false;

  auto operator<=>(const Reading&) const = default;

  /// All that are defined before the first file.
  Words macros() const {
    Words all = tool == Tool::synthesis
                    ? Words{"SYNTHESIS"}
                    : Words{"VERILATOR", "verilator", "verilator3", "SYSTEMVERILOG"};
    // Our own pipelines' assertions are proved apart, so Yosys has them only where `macro` asks.
    all.emplace_back(tool == Tool::verilator ? "AXFP_ASSERTIONS" : "__slang__");
    if (!macro.empty()) all.push_back(macro);
    return all;
  }
};

/// What Yosys's own reader, Quartus, Synplify, Design Compiler and Genus define.
inline const Words synthesis_tools_macros{"YOSYS", "ALTERA_RESERVED_QIS", "synthesis", "DC",
                                          "GENUS"};

}  // namespace axfp
