// Which engine runs the user's own RTL.
#pragma once

#include <optional>

#include "sim/engines/engine_list.hpp"

namespace axfp {

/// Why the netlist engines can't take a design, or nothing if they can. A tool that fails is no
/// such reason, but a ToolError.
std::optional<std::string> why_no_netlist(const Design& design, const Context& context);

/// A netlist engine if the design's RTL can be one, else rtl.
EngineKind fastest_rtl_engine(const Design& design, const Context& context);

/// As usable_engine. For a DUT it is one that runs the DUT, by default the fastest. Throws
/// RtlError if a user's RTL has a fault that would make its results mean nothing.
EngineKind engine_for_results(std::optional<EngineKind> wanted, const Design& design,
                              const Context& context);

/// Throws InputError if the design has a DUT.
void refuse_dut(const Design& design, std::string_view what);

}  // namespace axfp
