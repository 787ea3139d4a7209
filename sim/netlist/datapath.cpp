#include "sim/netlist/datapath.hpp"

#include <fmt/format.h>

#include "design/dut.hpp"
#include "import/rtl/datapath.hpp"
#include "sim/netlist/yosys_json.hpp"
#include "sim/rtl_parameters.hpp"
#include "sim/unit_shell.hpp"
#include "sim/yosys.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// Every lane gets the operands. A lane that differs from lane 0 raises a flag that no unit has.
std::string shell_with_one_lane(const Design& design) {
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

struct Synthesised {
  Netlist netlist;
  int latency = 0;
  std::string yosys_version;
};

ShelledRtl in_shell(const Design& design) {
  if (design.dut) return whole_unit_in_shell(design);
  const RtlSnapshot rtl =
      snapshot_with_table(design).with({{"axfp_shell.sv", shell_with_one_lane(design)}});
  Shell shell = unit_handshake();
  shell.inputs = datapath_inputs(design);
  shell.outputs = {"result", "flags"};
  return {rtl, shell};
}

Synthesised synthesise(const Design& design, const RtlSnapshot& rtl, const Shell& shell,
                       const Context& context) {
  const auto make = [&](const fs::path&) {
    if (find_yosys(context)) context.notice("synthesising " + describe(design));
    const CombinationalDatapath made = obtain_combinational_datapath(rtl, shell, context);
    return Words{to_text(netlist_from_yosys(made.json, CombinationalDatapath::module,
                                            made.input_ports, made.output_ports)),
                 std::to_string(made.latency), made.yosys_version};
  };
  const Words texts =
      obtain_yosys_texts("netlists/" + frontend::key_of(rtl, shell, context), context, make).texts;
  return {netlist_from_text(texts.at(0)).value(), std::stoi(texts.at(1)), texts.at(2)};
}

/// `synth`, less the passes that take long and save nothing here. ROMs stay whole.
constexpr std::string_view mapping_script = R"(hierarchy -check -top datapath
proc
flatten
chformal -remove
techmap -map cells.v t:$dff t:$adff
opt -fast -fine
check -assert
wreduce
alumacc
opt -fast
memory_collect
opt_clean -purge
techmap -map cells.v -map +/techmap.v
opt_expr -mux_bool -undriven
opt_clean -purge
abc -lut 3 -script +strash;if,-K,3,-a
opt_clean -purge
write_json datapath.json
)";

Netlist with_rows(Netlist netlist, ResultLayout layout) {
  std::vector<Netlist::Signal> rows(layout.words() * slice_bits);
  for (int output = 0; output < layout.outputs(); ++output) {
    rows[layout.place_of(output)] = netlist.outputs.at(output);
  }
  netlist.outputs = std::move(rows);
  return scheduled(netlist);
}

}  // namespace

bool has_netlist(const Design& design) {
  return design.dut || !reads_rom(design) || design.core.mant() <= max_netlist_table_mant;
}

void require_netlist(const Design& design) {
  if (has_netlist(design)) return;
  throw NoNetlist{"the netlist engines take tables of up to M = {}, and {} has M = {}: use rtl",
                  max_netlist_table_mant,
                  design.user_core ? "this core" : design.table_path.string(), design.core.mant()};
}

SliceLayout slice_layout(const Design& design) {
  std::vector<int> widths;
  for (const OperandColumn& column : operand_columns(design))
    widths.push_back(column.format.width());
  return {widths, design.out_format.width(),
          design.dut ? design.dut->direction_bits : direction_bits(design)};
}

std::vector<std::string> datapath_inputs(const Design& design) {
  Words inputs;
  for (const OperandPort& port : design.unit->operand_ports(design)) inputs.push_back(port.role);
  return inputs + Words{"rm", "ftz"};
}

Netlist obtain_netlist(DatapathSource source, const Context& context) {
  Sources sources = yosys_sources(std::move(source.files), mapping_script);
  sources.push_back(embedded_netlist_cells().front());

  const std::string json =
      obtain_from_yosys(sources, {"datapath.json"}, "the netlist of " + source.what, source.origin,
                        context)
          .front();
  return with_rows(netlist_from_yosys(json, "datapath", source.inputs, {"result", "flags"}),
                   {source.result_bits});
}

Netlist obtain_datapath(const Design& design, const Context& context) {
  require_netlist(design);
  try {
    const auto [rtl, shell] = in_shell(design);
    Synthesised made = synthesise(design, rtl, shell, context);
    if (!design.dut && made.latency != design.stages) {
      context.notice(fmt::format("the RTL's latency is {}, not {}", made.latency, design.stages));
    }
    return with_rows(std::move(made.netlist), {design.out_format.width()});
  } catch (const frontend::Impurity& error) {
    throw NoNetlist{"there is no netlist of {}: {}", describe(design), error.what()};
  }
}

std::string netlist_tools(const Design& design, const Context& context) {
  if (const auto yosys = find_yosys(context)) return yosys->version;
  try {
    const auto [rtl, shell] = in_shell(design);
    return synthesise(design, rtl, shell, context).yosys_version;
  } catch (const ToolError&) {
    return "";
  }
}

}  // namespace axfp
