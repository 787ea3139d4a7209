#include "frontend/datapath.hpp"

#include <fmt/format.h>

#include "frontend/purity.hpp"
#include "frontend/tool_input.hpp"
#include "frontend/tool_log.hpp"
#include "frontend/yosys_tool.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp {
namespace {

using frontend::Literal;

frontend::PureFunction pure_function(const frontend::Circuit& circuit, const RtlSnapshot& rtl,
                                     const Shell& shell) {
  try {
    return frontend::prove_pure(circuit, shell);
  } catch (const InputError& error) {
    throw InputError{"{} is no pure function of its inputs: {}", rtl.label(),
                     with_user_paths(error.what(), rtl)};
  }
}

Words numbered(char letter, std::size_t count) {
  Words names;
  while (names.size() < count) names.push_back(fmt::format("{}{}", letter, names.size()));
  return names;
}

/// ASCII AIGER, with ports named as by numbered().
std::string aiger_of(const frontend::PureFunction& function) {
  std::string gates;
  std::size_t count = 0;
  for (const std::uint32_t node : function.gates.cone(function.outputs)) {
    if (function.gates.is_leaf(node)) continue;
    gates += fmt::format("{} {} {}\n", 2 * node, function.gates[node].y, function.gates[node].x);
    ++count;
  }
  std::string text = fmt::format("aag {} {} 0 {} {}\n", function.gates.size() - 1,
                                 function.inputs.size(), function.outputs.size(), count);
  for (const Literal input : function.inputs) text += fmt::format("{}\n", input);
  for (const Literal output : function.outputs) text += fmt::format("{}\n", output);
  text += gates;
  for (const std::string& name :
       numbered('i', function.inputs.size()) + numbered('o', function.outputs.size())) {
    text += fmt::format("{0} {0}\n", name);
  }
  return text;
}

std::string read_aiger_command(const std::string& module) {
  return fmt::format("read_aiger -module_name {} function.aag\n", module);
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
                     .script = read_aiger_command(CombinationalDatapath::module) +
                               "abc -lut 3 -script +strash;if,-K,3,-a\nopt_clean -purge\n"
                               "write_json datapath.json\n",
                     .files = {{"function.aag", aiger_of(function)}},
                     .outputs = {"datapath.json"}},
                    context);
  return {std::move(result.outputs.front()), numbered('i', function.inputs.size()),
          numbered('o', function.outputs.size()), function.latency, std::move(result.version)};
}

std::string combinational_verilog(const RtlSnapshot& rtl, const Shell& shell,
                                  const std::string& name, const Context& context) {
  const std::string what = "the logic of " + rtl.label();
  const auto make = [&](const fs::path&) {
    const frontend::Circuit circuit = frontend::load_circuit(rtl, shell.module, context).circuit;
    const frontend::PureFunction function = pure_function(circuit, rtl, shell);
    const YosysJob job{.what = what,
                       .rtl = rtl.with({{"axfp_open_shell.sv", open_shell(circuit, shell, name)}}),
                       .top = name,
                       .script =
                           "delete t:$print t:$check\nsetattr -unset init\ntechmap -map wires.v\n"
                           "opt -fast -fine\nmemory_collect\nwreduce\nopt_clean -purge\n"
                           "tee -q -o problems.txt check\n"
                           "tee -q -a problems.txt select -list t:$dlatch r:WR_PORTS>0\n"
                           "setundef -zero -params\nrename -hide w:*\nopt_clean "
                           "-purge\nwrite_verilog -noattr flat.v\n",
                       .files = {{"wires.v", registers_as_wires}},
                       .outputs = {"flat.v", "problems.txt"},
                       .max_seconds = max_elaboration_seconds};
    const Words outputs = run_yosys_job(job, context).outputs;
    // A loop, a latch or a shared net is harmless by the proof, but not to other tools.
    if (!outputs[1].ends_with("Found and reported 0 problems.\n")) {
      return Words{verilog_of_gates(function, circuit, shell, name)};
    }
    return Words{outputs[0].substr(outputs[0].find("module "))};
  };
  const std::string key = content_hash({frontend::key_of(rtl, shell, context), name});
  return obtain_yosys_texts("verilog/" + key, context, make).texts.at(0);
}

}  // namespace axfp
