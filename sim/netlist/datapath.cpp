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

constexpr std::size_t max_netlist_bytes = std::size_t{1} << 30;

std::string open_handshake(const Design& design) {
  const SliceLayout layout = slice_layout(design);
  return fmt::format(R"(module datapath (
    input logic [{0}:0] a, {1}input logic [1:0] rm, input logic ftz,
    output logic [{2}:0] result, output logic [4:0] flags
);
  {3} #({4}) u_unit (
      .clk_i(1'b0), .rst_ni(1'b1), .valid_i(1'b1), .ready_i(1'b1), .tag_i('0),
      .a_i(a), {5}.rm_i({{1'b0, rm}}), .ftz_i(ftz), .result_o(result), .flags_o(flags)
  );
endmodule
)",
                     layout.operand_bits - 1, layout.operands == 2 ? "b, " : "",
                     layout.result_bits - 1, top_module(design),
                     parameter_overrides(design, simulated_tag_bits, " "),
                     layout.operands == 2 ? ".b_i(b), " : "");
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
  return netlist_from_text(read_file(path, max_netlist_bytes));
}

Netlist synthesise(const Design& design, const Workspace& workspace, const Sources& sources,
                   const fs::path& scratch) {
  std::vector<std::string> inputs{"a", "rm", "ftz"};
  if (operand_count(design.unit) == 2) inputs.insert(inputs.begin() + 1, "b");
  try {
    run_yosys(sources, scratch, workspace);
    return netlist_from_yosys(read_file(scratch / "datapath.json", max_netlist_bytes), "datapath",
                              inputs, {"result", "flags"});
  } catch (const InputError& error) {
    throw InputError{
        "there is no netlist of {}: {}{}", describe(design), error.what(),
        design.stages > 0 ? "\nIf its registers can't become wires, try --stages 0." : ""};
  }
}

Netlist with_rows(Netlist netlist, SliceLayout layout) {
  std::vector<Netlist::Signal> rows(layout.words() * slice_bits);
  for (int output = 0; output < layout.outputs(); ++output) {
    rows[layout.place_of(output)] = netlist.outputs.at(output);
  }
  netlist.outputs = std::move(rows);
  return scheduled(netlist);
}

}  // namespace

bool has_netlist(const Design& design) {
  return design.core.table() == nullptr || design.core.mant() <= max_netlist_table_mant;
}

void require_netlist(const Design& design) {
  if (has_netlist(design)) return;
  throw InputError{"the netlist engines take tables of up to M = {}, and {} has M = {}: use rtl",
                   max_netlist_table_mant, design.table_path.string(), design.core.mant()};
}

SliceLayout slice_layout(const Design& design) {
  return {operand_count(design.unit), design.format.width(), design.out_format.width()};
}

Netlist obtain_datapath(const Design& design, const Workspace& workspace) {
  require_netlist(design);
  Sources sources =
      yosys_sources(design, workspace, mapping_script, {{"datapath.sv", open_handshake(design)}});
  sources.push_back(embedded_netlist_cells().front());

  std::optional<Netlist> netlist;
  const auto is_sound = [&](const fs::path& path) {
    return (netlist = read_netlist(path)).has_value();
  };
  const Cache cache{workspace.cache};
  const std::string name =
      fmt::format("netlists/{}-{}.txt", to_string(design.unit), hash_of(sources));
  cache.obtain(name, is_sound, [&](const fs::path& scratch) {
    require_yosys("the netlist of " + describe(design), cache);
    notice("synthesising " + describe(design));
    netlist = synthesise(design, workspace, sources, scratch);
    write_sources({{"netlist.txt", to_text(*netlist)}}, scratch);
    return scratch / "netlist.txt";
  });
  return with_rows(std::move(netlist.value()), slice_layout(design));
}

}  // namespace axfp
