#include "sim/netlist/datapath.hpp"

#include <fmt/format.h>

#include "design/dut.hpp"
#include "import/rtl/datapath.hpp"
#include "import/rtl/yosys_tool.hpp"
#include "logic/blif.hpp"
#include "sim/rtl_parameters.hpp"
#include "sim/unit_wrapper.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// Every lane gets the operands. A lane that differs from lane 0 raises a flag that no unit has.
std::string wrapper_with_one_lane(const Design& design) {
  return fmt::format(
      R"(`default_nettype wire
module axfp_shell (
    input logic clk_i, rst_ni, valid_i, ready_i, output logic ready_o, valid_o,
    {operands}, input logic [{rm}-1:0] rm, input logic ftz,
    output logic [{out}-1:0] result, output logic [4:0] flags
);
  logic [{lanes}*{out}-1:0] results;
  logic [{lanes}*5-1:0] all_flags;
  {top} #({parameters}) u_unit (
      .clk_i, .rst_ni, .valid_i, .ready_o, .valid_o, .ready_i, .tag_i('0),
      {connections},
      .rm_i(3'(rm)),
      .ftz_i(ftz),
      .result_o(results),
      .flags_o(all_flags)
  );
  assign result = results[{out}-1:0];
  assign flags = all_flags[4:0] |
      (results == {{{lanes}{{result}}}} && all_flags == {{{lanes}{{all_flags[4:0]}}}} ? 5'd0 : 5'd{flag});
endmodule
)",
      fmt::arg("operands", operand_declarations(design)), fmt::arg("rm", direction_bits(design)),
      fmt::arg("out", design.out_format.width()), fmt::arg("lanes", design.lanes),
      fmt::arg("top", top_module(design)),
      fmt::arg("parameters", parameter_overrides(design, simulated_tag_bits, " ")),
      fmt::arg("connections", operand_connections(design)), fmt::arg("flag", lanes_differ_flag));
}

WrappedRtl in_wrapper(const Design& design) {
  if (design.dut) return whole_unit_in_wrapper(design);
  const RtlSnapshot rtl =
      snapshot_with_table(design).with({{"axfp_shell.sv", wrapper_with_one_lane(design)}});
  Wrapper wrapper = unit_handshake();
  for (const OperandPort& port : design.unit->operand_ports(design))
    wrapper.inputs.push_back(port.role);
  wrapper.inputs = wrapper.inputs + Words{"rm", "ftz"};
  wrapper.outputs = {"result", "flags"};
  return {rtl, wrapper};
}

CombinationalDatapath synthesise(const Design& design, const RtlSnapshot& rtl,
                                 const Wrapper& wrapper, const Context& context) {
  const auto make = [&](const fs::path&) {
    if (find_yosys(context)) context.notice("synthesising " + describe(design));
    const CombinationalDatapath made = obtain_combinational_datapath(rtl, wrapper, context);
    return Words{to_blif(made.netlist), std::to_string(made.latency), made.yosys_version};
  };
  const Words texts =
      obtain_yosys_texts("netlists/" + frontend::key_of(rtl, wrapper, context), context, make)
          .texts;
  return {logic::read_blif(texts.at(0)), std::stoi(texts.at(1)), texts.at(2)};
}

std::string table_refusal(const Design& design) {
  return fmt::format("the netlist engines take tables of up to M = {}, and {} has M = {}: use rtl",
                     max_netlist_table_mant,
                     design.user_core ? "this core" : design.table_path.string(),
                     design.core.mant());
}

std::string impurity_refusal(const Design& design, const frontend::Impurity& impurity) {
  return fmt::format("there is no netlist of {}: {}", describe(design), impurity.what());
}

}  // namespace

bool has_netlist(const Design& design) {
  return design.dut || !reads_rom(design) || design.core.mant() <= max_netlist_table_mant;
}

void require_netlist(const Design& design) {
  if (!has_netlist(design)) throw InputError{"{}", table_refusal(design)};
}

std::optional<std::string> why_no_netlist(const Design& design, const Context& context) {
  if (!has_netlist(design)) return table_refusal(design);
  const auto [rtl, wrapper] = in_wrapper(design);
  const std::optional<frontend::Impurity> impurity = why_no_datapath(rtl, wrapper, context);
  return impurity ? std::optional{impurity_refusal(design, *impurity)} : std::nullopt;
}

SliceLayout slice_layout(const Design& design) {
  std::vector<int> widths;
  for (const OperandColumn& column : operand_columns(design)) widths.push_back(column.type.width());
  return {widths, design.out_format.width(),
          design.dut ? design.dut->direction_bits : direction_bits(design)};
}

logic::Netlist in_result_words(logic::Netlist netlist, ResultLayout layout) {
  std::vector<logic::Netlist::Signal> rows(layout.words() * slice_bits);
  for (int output = 0; output < layout.outputs(); ++output) {
    rows[layout.place_of(output)] = netlist.outputs.at(output);
  }
  netlist.outputs = std::move(rows);
  return scheduled(netlist);
}

logic::Netlist obtain_datapath(const Design& design, const Context& context) {
  require_netlist(design);
  try {
    const auto [rtl, wrapper] = in_wrapper(design);
    CombinationalDatapath made = synthesise(design, rtl, wrapper, context);
    if (!design.dut && made.latency != design.stages) {
      context.notice(fmt::format("the RTL's latency is {}, not {}", made.latency, design.stages));
    }
    return in_result_words(std::move(made.netlist), {design.out_format.width()});
  } catch (const frontend::Impurity& error) {
    throw InputError{"{}", impurity_refusal(design, error)};
  }
}

std::string netlist_tools(const Design& design, const Context& context) {
  if (const auto yosys = find_yosys(context)) return yosys->version;
  try {
    const auto [rtl, wrapper] = in_wrapper(design);
    return synthesise(design, rtl, wrapper, context).yosys_version;
  } catch (const ToolError&) {
    return "";
  }
}

}  // namespace axfp
