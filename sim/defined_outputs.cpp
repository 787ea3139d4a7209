#include "sim/defined_outputs.hpp"

#include <fmt/format.h>

#include <mutex>
#include <set>

#include "frontend/undefined_bits.hpp"
#include "sim/rtl_files.hpp"
#include "sim/rtl_parameters.hpp"

namespace axfp {

std::string undefined_output(const Design& design, const Context& context) {
  if (!design.rtl || design.dut) return "";
  const std::string top_tag_bit = std::to_string(simulated_tag_bits - 1);
  Shell shell{.outputs = {"result_o", "flags_o", "tag_o"},
              .clock = "clk_i",
              .reset_n = "rst_ni",
              .in_valid = "valid_i",
              .in_ready = "ready_o",
              .out_valid = "valid_o",
              .out_ready = "ready_i",
              .reset_cycles = 1};
  for (const OperandPort& port : design.unit->operand_ports(design))
    shell.inputs.push_back(port.name());
  shell.inputs = shell.inputs + design.unit->idle_ports(design) + Words{"rm_i", "ftz_i"};
  Words connections;
  for (const UnitPort& port : rtl_ports(design, top_tag_bit)) {
    connections.push_back(fmt::format("\n.{0}({0})", port.name));
  }
  const RtlSnapshot rtl = snapshot_with_table(design).with(
      {{"axfp_shell.sv",
        fmt::format(
            "`default_nettype wire\nmodule {} (\n{}\n);\n{} #({}) u_unit ({});\nendmodule\n",
            shell.module, port_declarations(design, top_tag_bit), top_module(design),
            parameter_overrides(design, simulated_tag_bits, " "), fmt::join(connections, ","))}});

  const UndefinedBits found = find_undefined_bits(rtl, shell, context);
  if (!found.fault.empty()) {
    return fmt::format("the RTL in {} has an undefined output: {}", rtl.label(), found.fault);
  }
  // Every thread's simulator comes here.
  static std::mutex guard;
  static std::set<std::string> said;
  const std::lock_guard lock{guard};
  for (const std::string& note :
       found.warnings + (found.is_undecided ? Words{found.limit} : Words{})) {
    if (said.insert(note).second) context.notice(note);
  }
  return "";
}

}  // namespace axfp
