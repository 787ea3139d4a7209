#include "import/rtl/datapath.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "import/rtl/dialect.hpp"
#include "import/rtl/purity.hpp"
#include "import/rtl/tool_input.hpp"
#include "import/rtl/tool_log.hpp"
#include "import/rtl/wiring_faults.hpp"
#include "import/rtl/yosys_tool.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace axfp {
namespace {

using frontend::Impurity;
using frontend::Literal;

frontend::PureFunction pure_function(const frontend::Circuit& circuit, const RtlSnapshot& rtl,
                                     const Shell& shell) {
  if (const std::string race = frontend::find_race(circuit); !race.empty())
    throw Impurity{Impurity::other, fmt::format("{}: {}", rtl.label(), with_user_paths(race, rtl))};
  try {
    return frontend::prove_pure(circuit, shell);
  } catch (const Impurity& error) {
    throw Impurity{error.kind, fmt::format("{} is no pure function of its inputs: {}", rtl.label(),
                                           with_user_paths(error.what(), rtl))};
  }
}

Words numbered(char letter, std::size_t count) {
  Words names;
  while (names.size() < count) names.push_back(fmt::format("{}{}", letter, names.size()));
  return names;
}

/// Binary AIGER, with ports named as by numbered().
std::string aiger_of(const frontend::PureFunction& function) {
  const std::size_t inputs = function.inputs.size();
  const std::size_t last = function.gates.size() - 1;
  std::string text =
      fmt::format("aig {} {} 0 {} {}\n", last, inputs, function.outputs.size(), last - inputs);
  for (const Literal output : function.outputs) text += fmt::format("{}\n", output);
  for (std::uint32_t node = inputs + 1; node <= last; ++node) {
    const auto [x, y] = function.gates[node];
    // Seven bits at a time, with the eighth set while more follow.
    for (Literal distance : {2 * node - y, y - x}) {
      for (; distance >= 0x80; distance >>= 7) text += static_cast<char>(distance | 0x80);
      text += static_cast<char>(distance);
    }
  }
  for (const std::string& name : numbered('i', inputs) + numbered('o', function.outputs.size())) {
    text += fmt::format("{0} {0}\n", name);
  }
  return text;
}

/// BLIF of three-input tables. Yosys's own `abc` command takes seven times as long to hand this
/// over.
std::string map_to_tables(const std::string& aiger, const std::string& what,
                          const Context& context) {
  const std::string commands = "read datapath.aig; if -K 3 -a; write_blif datapath.blif";
  const auto make = [&](const fs::path& scratch) {
    const fs::path abc = require_yosys(what, context).abc();
    write_sources({{"datapath.aig", aiger}}, scratch);
    const ProcessResult run = run_process(abc, {"-s", "-q", commands}, scratch);
    if (run.status != 0 || !fs::exists(scratch / "datapath.blif")) {
      throw ToolError{"ABC failed on {}:\n{}", what, run.output};
    }
    return Words{read_file(scratch / "datapath.blif", std::size_t{1} << 30)};
  };
  return obtain_yosys_texts("abc/" + content_hash({aiger, commands}), context, make).texts.at(0);
}

/// Rules for techmap. With its inputs held, a pipeline comes to rest with each register's output
/// equal to its input.
constexpr const char* registers_as_wires = R"((* techmap_celltype = "$dff $dffe $aldff $aldffe" *)
module register_as_wire (CLK, EN, ALOAD, AD, D, Q);
  parameter WIDTH = 1, CLK_POLARITY = 1, EN_POLARITY = 1, ALOAD_POLARITY = 1;
  parameter _TECHMAP_CELLTYPE_ = "";
  input CLK, EN, ALOAD;
  input [WIDTH-1:0] AD, D;
  output [WIDTH-1:0] Q;
  localparam HasEnable = _TECHMAP_CELLTYPE_ == "$dffe" || _TECHMAP_CELLTYPE_ == "$aldffe";
  localparam HasLoad = _TECHMAP_CELLTYPE_ == "$aldff" || _TECHMAP_CELLTYPE_ == "$aldffe";
  assign Q = HasLoad && ALOAD == ALOAD_POLARITY ? AD : !HasEnable || EN == EN_POLARITY ? D : Q;
endmodule
)";

/// The shell with its handshake held open.
std::string open_shell(const frontend::Circuit& circuit, const Shell& shell,
                       const std::string& name) {
  Words ports;
  Words connections;
  for (const std::string& port : shell.inputs + shell.outputs) {
    ports.push_back(fmt::format("{} wire [{}:0] {}",
                                circuit.port(port).is_input ? "input" : "output",
                                circuit.port(port).bits.size() - 1, port));
    connections.push_back(fmt::format(".{0}({0})", port));
  }
  for (const std::string& port : {shell.clock, shell.reset_n, shell.in_valid, shell.out_ready}) {
    if (!port.empty()) connections.push_back(fmt::format(".{}(1'b1)", port));
  }
  return fmt::format("module {} ({});\n  {} u_shell ({});\nendmodule\n", name,
                     fmt::join(ports, ", "), shell.module, fmt::join(connections, ", "));
}

std::string verilog_of_gates(const frontend::PureFunction& function,
                             const frontend::Circuit& circuit, const Shell& shell,
                             const std::string& name) {
  const std::string header = open_shell(circuit, shell, name);
  std::string text = header.substr(0, header.find('\n') + 1);
  const auto spell = [](Literal literal) {
    return fmt::format("{}n{}", (literal & 1) != 0 ? "~" : "", frontend::node_of(literal));
  };
  text += "  wire n0 = 1'b0;\n";
  for (std::size_t k = 0; k < function.inputs.size(); ++k) {
    text += fmt::format("  wire {} = {};\n", spell(function.inputs[k]),
                        frontend::output_name(circuit, shell.inputs, k));
  }
  for (const std::uint32_t node : function.gates.cone(function.outputs)) {
    if (function.gates.is_leaf(node)) continue;
    text += fmt::format("  wire n{} = {} & {};\n", node, spell(function.gates[node].x),
                        spell(function.gates[node].y));
  }
  for (std::size_t k = 0; k < function.outputs.size(); ++k) {
    text += fmt::format("  assign {} = {};\n", frontend::output_name(circuit, shell.outputs, k),
                        spell(function.outputs[k]));
  }
  return text + "endmodule\n";
}

}  // namespace

CombinationalDatapath obtain_combinational_datapath(const RtlSnapshot& rtl, const Shell& shell,
                                                    const Context& context) {
  const std::string what = "the netlist of " + rtl.label();
  const frontend::Circuit circuit = frontend::load_circuit(rtl, shell.module, context).circuit;
  const frontend::PureFunction function = pure_function(circuit, rtl, shell);
  YosysResult result =
      run_yosys_job({.what = what,
                     .script = "read_blif datapath.blif\nwrite_json datapath.json\n",
                     .files = {{"datapath.blif", map_to_tables(aiger_of(function), what, context)}},
                     .outputs = {"datapath.json"}},
                    context);
  return {std::move(result.outputs.front()), numbered('i', function.inputs.size()),
          numbered('o', function.outputs.size()), function.latency, std::move(result.version)};
}

std::optional<Impurity> find_impurity(const RtlSnapshot& rtl, const Shell& shell,
                                      const Context& context,
                                      const std::vector<std::vector<bool>>& only_for) {
  const auto prove = [&](const fs::path&) -> Words {
    try {
      frontend::prove_pure(frontend::load_circuit(rtl, shell.module, context).circuit, shell,
                           only_for);
      return {};
    } catch (const Impurity& error) {
      return {std::to_string(error.kind), error.what()};
    }
  };
  std::string key = frontend::key_of(rtl, shell, context);
  for (const std::vector<bool>& bits : only_for) key.append(bits.begin(), bits.end());
  const Words texts = obtain_yosys_texts("purity/" + content_hash({key}), context, prove).texts;
  if (texts.empty()) return std::nullopt;
  return Impurity{static_cast<Impurity::Kind>(std::stoi(texts[0])), with_user_paths(texts[1], rtl)};
}

std::string combinational_verilog(const RtlSnapshot& rtl, const Shell& shell,
                                  const std::string& name, const Context& context) {
  const std::string what = "the logic of " + rtl.label();
  const auto make = [&](const fs::path&) {
    const frontend::Circuit circuit = frontend::load_circuit(rtl, shell.module, context).circuit;
    const frontend::PureFunction function = pure_function(circuit, rtl, shell);
    const YosysJob job{
        .what = what,
        .rtl = rtl.with({{"axfp_open_shell.sv", open_shell(circuit, shell, name)}}),
        .top = name,
        .script =
            "delete t:$print t:$check\nsetattr -unset init\ntechmap -map wires.v\n"
            "opt -fast -fine\nmemory_collect\nwreduce\nopt_clean -purge\n"
            "tee -q -o problems.txt check\n"
            "tee -q -a problems.txt select -list t:$dlatch r:WR_PORTS>0 t:$tribuf t:$_TBUF_\n"
            "setundef -zero -params\nrename -hide w:*\nopt_clean "
            "-purge\nwrite_verilog -noattr flat.v\n",
        .files = {{"wires.v", registers_as_wires}},
        .outputs = {"flat.v", "problems.txt"},
        .max_seconds = max_elaboration_seconds};
    const Words outputs = run_yosys_job(job, context).outputs;
    // A loop, a latch or a shared net is harmless by the proof, but not to other tools.
    const bool has_pulls = std::ranges::any_of(rtl.files(), [](const RtlFile& file) {
      return file.text.find(frontend::pull_attribute) != std::string::npos;
    });
    if (has_pulls || !outputs[1].ends_with("Found and reported 0 problems.\n")) {
      return Words{verilog_of_gates(function, circuit, shell, name)};
    }
    return Words{outputs[0].substr(outputs[0].find("module "))};
  };
  const std::string key = content_hash({frontend::key_of(rtl, shell, context), name});
  return obtain_yosys_texts("verilog/" + key, context, make).texts.at(0);
}

}  // namespace axfp
