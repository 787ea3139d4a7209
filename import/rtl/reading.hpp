// The ways in which tools read one design. Each has macros of its own, and only synthesis skips
// translate_off regions, so each may see other code.
#pragma once

#include <string>

#include "support/text.hpp"

namespace axfp {

/// One tool's view of the source. The default is that of the Yosys which makes the netlist.
struct Reading {
  enum class Tool {
    synthesis,
    /// Yosys, but with Verilator's macros, the assertions and the translate_off regions.
    simulation,
    verilator,
  };

  Tool tool = Tool::synthesis;
  /// A macro that is defined besides the tool's usual ones, such as YOSYS. It may be empty.
  std::string macro;
  /// Whether Yosys reads the design for its assertions and case pragmas.
  bool has_checks = false;

  auto operator<=>(const Reading&) const = default;

  /// Every macro that is defined before the first file.
  Words macros() const {
    Words all = tool == Tool::synthesis
                    ? Words{"SYNTHESIS"}
                    : Words{"VERILATOR", "verilator", "verilator3", "SYSTEMVERILOG"};
    // The assertions of rtl/ have a separate proof, so Yosys gets them only through `macro`.
    all.emplace_back(tool == Tool::verilator ? "AXFP_ASSERTIONS" : "__slang__");
    if (!macro.empty()) all.push_back(macro);
    return all;
  }
};

/// What Yosys's own reader, Quartus, Synplify, Design Compiler and Genus define.
inline const Words synthesis_tools_macros{"YOSYS", "ALTERA_RESERVED_QIS", "synthesis", "DC",
                                          "GENUS"};

}  // namespace axfp
