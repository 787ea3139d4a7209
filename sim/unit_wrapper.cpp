#include "sim/unit_wrapper.hpp"

#include <fmt/format.h>

#include "design/dut.hpp"
#include "design/unit_rtl.hpp"
#include "sim/rtl_files.hpp"
#include "sim/rtl_parameters.hpp"

namespace axfp {

Wrapper unit_handshake() {
  return {.clock = "clk_i",
          .reset_n = "rst_ni",
          .in_valid = "valid_i",
          .in_ready = "ready_o",
          .out_valid = "valid_o",
          .out_ready = "ready_i"};
}

WrappedRtl whole_unit_in_wrapper(const Design& design) {
  if (design.dut) return {design.dut->rtl, design.dut->wrapper};
  const std::string top_tag_bit = std::to_string(simulated_tag_bits - 1);
  Wrapper wrapper = unit_handshake();
  wrapper.outputs = {"result_o", "flags_o", "tag_o"};
  for (const OperandPort& port : design.unit->operand_ports(design))
    wrapper.inputs.push_back(port.name());
  wrapper.inputs = wrapper.inputs + idle_ports(design) + Words{"rm_i", "ftz_i"};
  Words connections;
  for (const UnitPort& port : rtl_ports(design, top_tag_bit)) {
    connections.push_back(fmt::format("\n.{0}({0})", port.name));
  }
  const RtlSnapshot rtl = snapshot_with_table(design).with(
      {{"axfp_shell.sv",
        fmt::format(
            "`default_nettype wire\nmodule {} (\n{}\n);\n{} #({}) u_unit ({});\nendmodule\n",
            wrapper.module, port_declarations(design, top_tag_bit), top_module(design),
            parameter_overrides(design, simulated_tag_bits, " "), fmt::join(connections, ","))}});
  return {rtl, wrapper};
}

}  // namespace axfp
