// The roles of a whole unit's ports, and the modules that connect them to ours.
#pragma once

#include <string>
#include <vector>

#include "design/design.hpp"
#include "import/loader/user_module.hpp"
#include "import/rtl/wrapper.hpp"

namespace axfp {

std::vector<Role> dut_roles(const Design& design);

/// The flags that it has ports for.
std::uint8_t flags_with_ports(const UserModule& module);

/// The ports of Dut::cost_top, but for the latency.
Wrapper dut_wrapper(const UserModule& module, const Design& design);

/// A DUT that has outputs with no role gets one more module, which is synthesised for its cost. It
/// is Dut::cost_top with those outputs on one more port, so that their logic is kept.
inline constexpr const char* all_outputs_top = "axfp_all_outputs";
inline constexpr const char* other_outputs_port = "others";

/// The Verilog of Dut::cost_top, Dut::simulated_top and, where it is needed, all_outputs_top.
std::string dut_wrappers(const UserModule& module, const Design& design);

}  // namespace axfp
