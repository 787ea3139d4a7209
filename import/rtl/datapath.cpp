#include "import/rtl/datapath.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "import/rtl/abc.hpp"
#include "import/rtl/declarations.hpp"
#include "import/rtl/purity.hpp"
#include "import/rtl/tool_input.hpp"
#include "import/rtl/tool_log.hpp"
#include "import/rtl/wiring_faults.hpp"
#include "import/rtl/yosys_tool.hpp"
#include "logic/aiger.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp {
namespace {

using frontend::Impurity;
using logic::Literal;

/// What the cache keeps of a design. Messages have the tools' names for files.
struct PurityRecord {
  std::string race;
  std::optional<Impurity> impurity;
  /// Without an impurity: the function as an AIGER file, and its latency.
  std::string aiger;
  int latency = 0;
};

PurityRecord obtain_purity(const RtlSnapshot& rtl, const Wrapper& wrapper, const Context& context,
                           const std::vector<std::vector<bool>>& only_for = {}) {
  const auto prove = [&](const fs::path&) -> Words {
    const frontend::Circuit circuit = frontend::load_circuit(rtl, wrapper.module, context).circuit;
    const std::string race = frontend::find_race(circuit);
    try {
      const frontend::PureFunction function = frontend::prove_pure(circuit, wrapper, only_for);
      return {race, "pure", std::to_string(function.latency), to_aiger(function.gates)};
    } catch (const Impurity& error) {
      return {race, "impure", std::to_string(error.kind), error.what()};
    }
  };
  std::string key = frontend::key_of(rtl, wrapper, context);
  for (const std::vector<bool>& bits : only_for) key.append(bits.begin(), bits.end());
  Words texts = obtain_yosys_texts("purity/" + content_hash({key}), context, prove).texts;
  const int number = std::stoi(texts.at(2));
  if (texts[1] == "pure") return {texts[0], std::nullopt, std::move(texts.at(3)), number};
  return {texts[0], Impurity{static_cast<Impurity::Kind>(number), texts.at(3)}};
}

std::optional<Impurity> objection_in(const PurityRecord& record, const RtlSnapshot& rtl) {
  if (!record.race.empty()) {
    return Impurity{Impurity::other,
                    fmt::format("{}: {}", rtl.label(), with_user_paths(record.race, rtl))};
  }
  if (!record.impurity) return std::nullopt;
  return Impurity{record.impurity->kind,
                  fmt::format("{} is no pure function of its inputs: {}", rtl.label(),
                              with_user_paths(record.impurity->what(), rtl))};
}

PurityRecord require_datapath(const RtlSnapshot& rtl, const Wrapper& wrapper,
                              const Context& context) {
  PurityRecord record = obtain_purity(rtl, wrapper, context);
  if (const std::optional<Impurity> objection = objection_in(record, rtl))
    throw Impurity{*objection};
  return record;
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

/// The wrapper with its handshake held open.
std::string open_wrapper(const frontend::Circuit& circuit, const Wrapper& wrapper,
                         const std::string& name) {
  Words ports;
  Words connections;
  for (const std::string& port : wrapper.inputs + wrapper.outputs) {
    ports.push_back(fmt::format("{} wire [{}:0] {}",
                                circuit.port(port).is_input ? "input" : "output",
                                circuit.port(port).bits.size() - 1, port));
    connections.push_back(fmt::format(".{0}({0})", port));
  }
  for (const std::string& port :
       {wrapper.clock, wrapper.reset_n, wrapper.in_valid, wrapper.out_ready}) {
    if (!port.empty()) connections.push_back(fmt::format(".{}(1'b1)", port));
  }
  return fmt::format("module {} ({});\n  {} u_shell ({});\nendmodule\n", name,
                     fmt::join(ports, ", "), wrapper.module, fmt::join(connections, ", "));
}

std::string verilog_of_gates(const logic::Graph& function, const frontend::Circuit& circuit,
                             const Wrapper& wrapper, const std::string& name) {
  const std::string header = open_wrapper(circuit, wrapper, name);
  std::string text = header.substr(0, header.find('\n') + 1);
  const auto spell = [](Literal literal) {
    return fmt::format("{}n{}", logic::is_inverted(literal) ? "~" : "", logic::node_of(literal));
  };
  text += "  wire n0 = 1'b0;\n";
  for (std::size_t k = 0; k < function.inputs().size(); ++k) {
    text += fmt::format("  wire {} = {};\n", spell(function.inputs()[k]),
                        frontend::output_name(circuit, wrapper.inputs, k));
  }
  for (const std::uint32_t node : function.cone(function.outputs)) {
    if (function.is_leaf(node)) continue;
    const auto [x, y] = std::minmax(function.gate(node).x, function.gate(node).y);
    text += fmt::format("  wire n{} = {} & {};\n", node, spell(x), spell(y));
  }
  for (std::size_t k = 0; k < function.outputs.size(); ++k) {
    text += fmt::format("  assign {} = {};\n", frontend::output_name(circuit, wrapper.outputs, k),
                        spell(function.outputs[k]));
  }
  return text + "endmodule\n";
}

}  // namespace

CombinationalDatapath obtain_combinational_datapath(const RtlSnapshot& rtl, const Wrapper& wrapper,
                                                    const Context& context) {
  const PurityRecord record = require_datapath(rtl, wrapper, context);
  MappedNetlist mapped = map_to_netlist(record.aiger, "the netlist of " + rtl.label(), context);
  return {std::move(mapped.netlist), record.latency, std::move(mapped.yosys_version)};
}

logic::Graph obtain_combinational_gates(const RtlSnapshot& rtl, const Wrapper& wrapper,
                                        const Context& context) {
  return logic::read_aiger(require_datapath(rtl, wrapper, context).aiger);
}

std::optional<Impurity> why_no_datapath(const RtlSnapshot& rtl, const Wrapper& wrapper,
                                        const Context& context) {
  return objection_in(obtain_purity(rtl, wrapper, context), rtl);
}

std::optional<Impurity> find_impurity(const RtlSnapshot& rtl, const Wrapper& wrapper,
                                      const Context& context,
                                      const std::vector<std::vector<bool>>& only_for) {
  const std::optional<Impurity> impurity = obtain_purity(rtl, wrapper, context, only_for).impurity;
  if (!impurity) return std::nullopt;
  return Impurity{impurity->kind, with_user_paths(impurity->what(), rtl)};
}

std::string combinational_verilog(const RtlSnapshot& rtl, const Wrapper& wrapper,
                                  const std::string& name, const Context& context) {
  const std::string what = "the logic of " + rtl.label();
  const auto make = [&](const fs::path&) {
    const PurityRecord record = require_datapath(rtl, wrapper, context);
    const frontend::Circuit circuit = frontend::load_circuit(rtl, wrapper.module, context).circuit;
    const YosysJob job{
        .what = what,
        .rtl = rtl.with({{"axfp_open_shell.sv", open_wrapper(circuit, wrapper, name)}}),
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
    // The proof has shown that any loop, latch or net with several drivers is harmless. Other tools
    // may still refuse one, so such a design is written as its proved gates.
    const bool has_pulls = std::ranges::any_of(tool_files(rtl, {}), [](const SourceFile& file) {
      return file.text.find(frontend::pull_attribute) != std::string::npos;
    });
    if (has_pulls || !outputs[1].ends_with("Found and reported 0 problems.\n")) {
      return Words{verilog_of_gates(logic::read_aiger(record.aiger), circuit, wrapper, name)};
    }
    return Words{outputs[0].substr(outputs[0].find("module "))};
  };
  const std::string key = content_hash({frontend::key_of(rtl, wrapper, context), name});
  return obtain_yosys_texts("verilog/" + key, context, make).texts.at(0);
}

}  // namespace axfp
