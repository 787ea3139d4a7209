// Loads a DUT, the user's own whole unit: reads its RTL, gives its ports their roles, and finds in
// which modes its outputs are defined and its assertions hold.
#pragma once

#include <memory>

#include "design/dut.hpp"

namespace axfp {

/// Reads the user's unit as one that should compute `wanted` in its modes. Throws InputError for
/// RTL or ports that don't suit it, and for a latency that is not the unit's. Faults in its logic
/// are left to audit_rtl.
std::shared_ptr<const Dut> load_dut(const DutOptions& options, const ModuleOptions& module_options,
                                    const LoadedDesign& wanted, const Context& context);

/// The design for a run in these modes alone. Its DUT, if it has one, may then give an X or break
/// an assertion in the others.
Design restricted_to_modes(Design design, ModeSet modes, const Context& context);

}  // namespace axfp
