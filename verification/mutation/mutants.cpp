#include "verification/mutation/mutants.hpp"

#include <map>

#include "sim/netlist/datapath.hpp"
#include "sim/rtl_parameters.hpp"
#include "sim/verilator/verilator_build.hpp"
#include "sim/yosys.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// Enables stay pins of their registers. With no undefined bits and no $pmux, whose selects a fault
/// can make overlap, Verilator and the proofs read the circuit alike.
constexpr std::string_view planting_script = R"(delete t:$print t:$check
opt -nosdff -fine
wreduce
pmuxtree
opt -nosdff -purge
memory_collect
setundef -zero
write_rtlil cells.il
mutate -list {} -seed {} -ctrl mutant {} 1 -o list.ys t:$mem_v2 %n
script list.ys
splitnets -driver
opt_clean -purge
rename -top mutants
write_verilog -noattr clocked.v
techmap -map cells.v t:$dff t:$dffe t:$adff t:$adffe
delete -output w:valid_o w:ready_o
opt_clean -purge
write_verilog -noattr unrolled.v
)";

constexpr std::string_view miter_script = R"(hierarchy -check -top miter
proc
flatten
opt_clean -purge
async2sync
dffunmap
techmap
opt_clean -purge
setundef -zero -init
delete -input w:mutant
write_blif miter.blif
)";

struct CellOrigin {
  /// "sub".
  std::string type;
  /// "axfp_round.sv:55", or empty for a cell that Yosys made.
  std::string place;
};

/// "axfp_round.sv:55" from "rtl/axfp_round.sv:55.3-55.20".
std::string file_and_line(const std::string& source) {
  return fs::path{source.substr(0, source.find('.', source.find(':')))}.filename();
}

/// By name, from RTLIL, in which a cell's attributes come before "cell $sub $88".
std::map<std::string, CellOrigin> cell_origins(const std::string& rtlil) {
  std::map<std::string, CellOrigin> cells;
  std::string place;
  for (const std::string& line : split(rtlil, '\n')) {
    if (line.starts_with("  attribute \\src ")) place = file_and_line(split(line, '"').at(1));
    if (line.starts_with("  cell ")) {
      const Words words = split(line, ' ');
      cells[words.at(4).substr(int{words[4].starts_with('\\')})] = {words[3].substr(1), place};
    }
    if (!line.starts_with("  attribute ")) place.clear();
  }
  return cells;
}

/// "mutate -ctrl mutant 12 2 -mode inv -cell $88 -port B ...".
Mutant parse_mutant(int number, const std::string& command,
                    const std::map<std::string, CellOrigin>& cells) {
  std::map<std::string, std::string> options;
  const std::vector<std::string> words = split(command, ' ');
  for (std::size_t k = 1; k < words.size(); ++k) options[words[k - 1]] = words[k];
  const std::string& port = options["-port"];
  const CellOrigin& cell = cells.at(options["-cell"]);
  const bool on_control = port == "CLK" || port == "EN" || port == "ARST";
  return {number,
          fmt::format("{} at {}[{}] of {}{}, {}", options["-mode"], port, options["-portbit"],
                      cell.type.find("dff") != std::string::npos ? "register" : cell.type,
                      options.contains("-wire") ? " (" + options["-wire"] + ')' : "",
                      cell.place.empty() ? file_and_line(options["-src"]) : cell.place),
          on_control};
}

std::string tag_range() { return std::to_string(simulated_tag_bits - 1); }

}  // namespace

Mutants::Mutants(const Design& design, const Context& context, int count, std::uint32_t seed)
    : design_{design}, context_{context} {
  YosysJob job = design_job(design, "the mutants of " + describe(design), simulated_tag_bits);
  job.script = fmt::format(planting_script, count, seed, selector_bits);
  job.files = embedded_netlist_cells();
  job.outputs = {"list.ys", "clocked.v", "unrolled.v", "cells.il"};
  const Words files = run_yosys_job(job, context).outputs;
  const auto cells = cell_origins(files[3]);
  key_ = content_hash({files[1], files[2]});
  for (const std::string& command : split(files[0], '\n')) {
    if (!command.empty())
      list_.push_back(parse_mutant(static_cast<int>(list_.size()) + 1, command, cells));
  }
  clocked_ = files[1];
  unrolled_ = files[2];

  // The circuit has any table built in, which leaves the plug-in's table file for the selector.
  const std::string shell = fmt::format(R"(module selected (
{}
);
  logic [{}:0] selector[0:0];
  initial $readmemh("table.hex", selector);
  mutants u_unit (.mutant(selector[0]), .*);
endmodule
)",
                                        port_declarations(design, tag_range()), selector_bits - 1);
  plugin_ = obtain_plugin(
      basic_recipe(RtlSnapshot{{job.what}}.with({{"clocked.v", clocked_}, {"selected.sv", shell}}),
                   "selected", embedded_plugin()),
      design, "the mutants of " + describe(design), context, Tracing::none);
}

std::unique_ptr<Simulator> Mutants::simulate(int number) const {
  return std::make_unique<Simulator>(plugin_,
                                     Sources{{"table.hex", fmt::format("{:x}\n", number)}});
}

Netlist Mutants::datapath() const {
  static_assert(simulated_tag_bits == 16);
  const std::string shell =
      fmt::format(R"(module datapath (
    {}, input logic [{}:0] rm, input logic ftz, reserved, input logic [15:0] tag,
    input logic [{}:0] mutant, output logic [{}:0] result, output logic [4:0] flags
);
  logic [15:0] tag_o;
  logic [4:0] flags_o;
  assign flags = flags_o | (tag_o == tag ? 0 : 8);
  mutants u_unit ({}, .rm_i(3'({{reserved, rm}})), .ftz_i(ftz), .tag_i(tag), .tag_o, .mutant,
                  .clk_i(1'b0), .rst_ni(1'b1), .valid_i(1'b1), .ready_i(1'b1),
                  .result_o(result), .flags_o);
endmodule
)",
                  operand_declarations(design_), direction_bits(design_) - 1, selector_bits - 1,
                  design_.out_format.width() - 1, operand_connections(design_));
  return obtain_netlist({{{"unrolled.v", unrolled_}, {"datapath.sv", shell}},
                         datapath_inputs(design_) + Words{"reserved", "tag", "mutant"},
                         design_.out_format.width(),
                         "the mutants of " + describe(design_)},
                        context_);
}

std::string Mutants::handshake_miter(int number) const {
  const std::string miter = fmt::format(R"(module miter (
    input logic clk_i, rst_ni, valid_i, ready_i, input logic [{0}:0] tag_i,
    input logic [{1}:0] mutant, output logic differs
);
  logic [1:0] ready, valid;
  logic [{0}:0] sound_tag, tag;
  mutants u_sound (.clk_i, .rst_ni, .valid_i, .ready_i, .tag_i, .mutant('0),
                   .ready_o(ready[0]), .valid_o(valid[0]), .tag_o(sound_tag));
  mutants u_mutant (.clk_i, .rst_ni, .valid_i, .ready_i, .tag_i, .mutant,
                    .ready_o(ready[1]), .valid_o(valid[1]), .tag_o(tag));
  assign differs = ^ready || ^valid || valid[0] && tag != sound_tag;
endmodule
)",
                                        tag_range(), selector_bits - 1);
  std::string blif =
      obtain_from_yosys(yosys_sources({{"clocked.v", clocked_}, {"miter.sv", miter}}, miter_script),
                        {"miter.blif"}, "the handshake of the mutants", {}, context_)
          .front();
  blif.erase(blif.rfind(".end"));
  for (int bit = 0; bit < selector_bits; ++bit) {
    blif += fmt::format(".names mutant[{}]\n{}", bit, (number >> bit & 1) != 0 ? "1\n" : "");
  }
  return blif + ".end\n";
}

}  // namespace axfp
