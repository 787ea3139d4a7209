#pragma once

#include <memory>

#include "design/design_options.hpp"
#include "design/dut.hpp"

namespace axfp {

/// Reads the user's unit as one that should compute the request's design in its modes. Throws
/// InputError for RTL or ports that don't suit it, and for a latency that is not its own. Faults in
/// its logic are left to audit_rtl.
std::shared_ptr<const Dut> load_dut(const DutSettings& settings, const Request& request,
                                    const Context& context);

/// The design for a run in these modes alone. Its DUT, if it has one, may then give an X or break
/// an assertion in the others.
Design restricted_to_modes(Design design, ModeSet modes, const Context& context);

/// For both --dut and users' cores. Each is read once, however often it is asked for.
CodeLoader make_code_loader(const Context& context);

}  // namespace axfp
