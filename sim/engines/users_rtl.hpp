// Chooses the engine for a command that wants results from the user's RTL, and refuses RTL whose
// results would mean nothing.
#pragma once

#include <optional>

#include "sim/engines/engine_list.hpp"

namespace axfp {

/// A netlist engine if the design's RTL can be one, else rtl.
EngineKind fastest_rtl_engine(const Design& design, const Context& context);

/// As usable_engine. For a DUT it is one that runs the DUT, by default the fastest. Throws
/// RtlError if a user's RTL has a fault that would make its results mean nothing.
EngineKind engine_for_results(std::optional<EngineKind> wanted, const Design& design,
                              const Context& context);

/// Throws InputError if the design has a DUT.
void refuse_dut(const Design& design, std::string_view what);

}  // namespace axfp
