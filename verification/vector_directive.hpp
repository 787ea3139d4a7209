// The @ line of a vector file, which names the design of the cases below it, and how it combines
// with the command line. docs/vectors.md has the rules.
#pragma once

#include <string>
#include <string_view>

#include "design/options/design_request.hpp"
#include "support/context.hpp"

namespace axfp {

/// `line` starts with its @. Throws std::invalid_argument.
DesignRequest parse_directive(std::string_view line);

/// Adds those of the command line's options that shape the hardware and leave its results alone,
/// unless the line has its own.
DesignRequest with_hardware_options(DesignRequest line, const DesignRequest& command);

/// The command line's other design options, which an @ line starts without. Those that describe a
/// DUT are not among them.
DesignRequest unshared_options(const DesignRequest& command, const Context& context);

/// The line with this --denorm, unless its request names a rule already.
std::string with_denormal_rule(std::string_view line, const DesignRequest& request, Denormals rule);

/// With a --dut on the command line, an @ line says what that DUT should compute. Throws InputError
/// if it would change the ports or the modes that the DUT was connected for, or contradicts
/// `given`, which is the command line's unshared_options().
void put_dut_into(LoadedDesign& line, const LoadedDesign& command, const DesignRequest& given);

}  // namespace axfp
