#include "sim/netlist/datapath.hpp"

#include <fmt/format.h>

#include "sim/netlist/yosys_json.hpp"
#include "sim/rtl_parameters.hpp"
#include "sim/yosys.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// Every lane gets the operands. A lane that differs from lane 0 raises a flag that no unit has.
std::string open_handshake(const Design& design) {
  return fmt::format(
      R"(module datapath (
    {operands}, input logic [1:0] rm, input logic ftz,
    output logic [{out}-1:0] result, output logic [4:0] flags
);
  logic [{lanes}*{out}-1:0] results;
  logic [{lanes}*5-1:0] all_flags;
  {top} #({parameters}) u_unit (
      .clk_i(1'b0), .rst_ni(1'b1), .valid_i(1'b1), .ready_i(1'b1), .tag_i('0),
      {connections}, .rm_i({{1'b0, rm}}), .ftz_i(ftz), .result_o(results), .flags_o(all_flags)
  );
  assign result = results[{out}-1:0];
  assign flags = all_flags[4:0] |
      (results == {{{lanes}{{result}}}} && all_flags == {{{lanes}{{all_flags[4:0]}}}} ? 5'd0 : 5'd{flag});
endmodule
)",
      fmt::arg("operands", operand_declarations(design)),
      fmt::arg("out", design.out_format.width()), fmt::arg("lanes", design.lanes),
      fmt::arg("top", top_module(design)),
      fmt::arg("parameters", parameter_overrides(design, simulated_tag_bits, " ")),
      fmt::arg("connections", operand_connections(design)), fmt::arg("flag", lanes_differ_flag));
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

std::optional<Netlist> read_netlist(const fs::path& path) {
  if (!fs::exists(path)) return std::nullopt;
  return netlist_from_text(read_file(path, max_yosys_bytes));
}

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
  return !reads_rom(design) || design.core.mant() <= max_netlist_table_mant;
}

void require_netlist(const Design& design) {
  if (has_netlist(design)) return;
  throw InputError{"the netlist engines take tables of up to M = {}, and {} has M = {}: use rtl",
                   max_netlist_table_mant,
                   design.user_core ? "this core" : design.table_path.string(), design.core.mant()};
}

SliceLayout slice_layout(const Design& design) {
  std::vector<int> widths;
  for (const OperandColumn& column : operand_columns(design))
    widths.push_back(column.format.width());
  return {widths, design.out_format.width()};
}

std::vector<std::string> datapath_inputs(const Design& design) {
  Words inputs;
  for (const OperandPort& port : design.unit->operand_ports(design)) inputs.push_back(port.role);
  return inputs + Words{"rm", "ftz"};
}

Netlist obtain_netlist(DatapathSource source, const Context& context) {
  Sources sources = yosys_sources(std::move(source.files), mapping_script);
  sources.push_back(embedded_netlist_cells().front());

  std::optional<Netlist> netlist;
  const auto is_sound = [&](const fs::path& path) {
    return (netlist = read_netlist(path)).has_value();
  };
  const Cache cache{context.cache};
  cache.obtain(fmt::format("netlists/{}.txt", hash_of(sources)), is_sound,
               [&](const fs::path& scratch) {
                 require_yosys("the netlist of " + source.what, cache);
                 context.notice("synthesising " + source.what);
                 run_yosys(sources, scratch, source.origin);
                 netlist = netlist_from_yosys(read_file(scratch / "datapath.json", max_yosys_bytes),
                                              "datapath", source.inputs, {"result", "flags"});
                 write_sources({{"netlist.txt", to_text(*netlist)}}, scratch);
                 return scratch / "netlist.txt";
               });
  return with_rows(std::move(netlist.value()), {source.result_bits});
}

Netlist obtain_datapath(const Design& design, const Context& context) {
  require_netlist(design);
  Sources files = files_of(design);
  files.push_back({"datapath.sv", open_handshake(design)});
  try {
    return obtain_netlist({std::move(files), datapath_inputs(design), design.out_format.width(),
                           describe(design), rtl_origin(design)},
                          context);
  } catch (const InputError& error) {
    throw InputError{
        "there is no netlist of {}: {}{}", describe(design), error.what(),
        design.stages > 0 ? "\nIf its registers can't become wires, try --stages 0." : ""};
  }
}

}  // namespace axfp
