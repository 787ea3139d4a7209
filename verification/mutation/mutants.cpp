#include "verification/mutation/mutants.hpp"

#include <map>

#include "design/parameterised_rtl.hpp"
#include "design/rtl_parameters.hpp"
#include "import/rtl/circuit/circuit_reader.hpp"
#include "sim/verilator/verilator_build.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// Verilator runs clocked.v and the proofs read clocked.json, and they must see the same function.
/// So the script leaves no undefined bits, and no $pmux, which is undefined if a fault makes two of
/// its selects high. It keeps an enable as a pin of its register, apart from the data.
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
write_json clocked.json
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

/// Each cell's origin by its name. In RTLIL a cell's attributes come before "cell $sub $88".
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

/// From Yosys's command for it: "mutate -ctrl mutant 12 2 -mode inv -cell $88 -port B ...".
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

}  // namespace

Mutants::Mutants(const Design& design, const Context& context, int count, std::uint32_t seed) {
  YosysJob job = design_job(design, "the mutants of " + describe(design), simulated_tag_bits);
  job.script = fmt::format(planting_script, count, seed, selector_bits);
  job.outputs = {"list.ys", "clocked.v", "clocked.json", "cells.il"};
  Words files = run_yosys_job(job, context).outputs;
  const auto cells = cell_origins(files[3]);
  key_ = content_hash({files[1]});
  for (const std::string& command : split(files[0], '\n')) {
    if (!command.empty())
      list_.push_back(parse_mutant(static_cast<int>(list_.size()) + 1, command, cells));
  }
  json_ = std::move(files[2]);

  // The circuit has any table built in, which leaves the plug-in's table file for the selector.
  const std::string wrapper = fmt::format(
      R"(module selected (
{}
);
  logic [{}:0] selector[0:0];
  initial $readmemh("table.hex", selector);
  mutants u_unit (.mutant(selector[0]), .*);
endmodule
)",
      port_declarations(design, std::to_string(simulated_tag_bits - 1)), selector_bits - 1);
  plugin_ = obtain_plugin(basic_recipe(RtlSnapshot{{job.what}}.with(
                                           {{"clocked.v", files[1]}, {"selected.sv", wrapper}}),
                                       "selected", embedded_plugin()),
                          design, "the mutants of " + describe(design), context, Tracing::none);
}

frontend::Circuit Mutants::circuit() const { return frontend::read_circuit(json_, "mutants"); }

std::unique_ptr<Simulator> Mutants::simulate(int number) const {
  return std::make_unique<Simulator>(plugin_,
                                     Sources{{"table.hex", fmt::format("{:x}\n", number)}});
}

}  // namespace axfp
