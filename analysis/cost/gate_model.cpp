#include "analysis/cost/gate_model.hpp"

#include <fmt/format.h>

#include <sstream>

#include "logic/aiger.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

/// Assigns the graph's inputs, or its outputs, in order to the ports of that direction.
void name_ports(const std::vector<ModulePort>& ports, bool are_inputs, GateModel& model) {
  const logic::Bits& bits = are_inputs ? model.graph.inputs() : model.graph.outputs;
  std::size_t used = 0;
  for (const auto& [name, width, is_input] : ports) {
    for (int bit = 0; bit < width && is_input == are_inputs; ++bit, ++used) {
      if (used < bits.size()) model.ports[name].push_back(bits[used]);
    }
  }
  if (used != bits.size())
    throw ToolError{"Yosys gave a netlist with other ports than its RTL has"};
}

/// The map has lines such as "wire LITERAL BIT NAME", for the wires inside the cells too.
void name_nets(const std::string& map, GateModel& model) {
  std::istringstream lines{map};
  std::string kind;
  logic::Literal literal = 0;
  int bit = 0;
  for (std::string name; lines >> kind >> literal >> bit && std::getline(lines >> std::ws, name);) {
    if (kind != "wire") continue;
    if (const auto port = model.ports.find(name); port != model.ports.end()) {
      model.nets[port->second.size() > 1 ? fmt::format("{}[{}]", name, bit) : name] = literal;
    } else if (name.starts_with('n') && parse_digits(name.substr(1), 10)) {
      model.nets[name] = literal;
    }
  }
}

}  // namespace

GateModel obtain_gate_model(const UnmappedLogic& unmapped, const std::string& netlist,
                            const CellLibrary* library, const Context& context) {
  YosysJob job{.what = "the gates for " + unmapped.job.what, .outputs = {"gates.aig", "gates.map"}};
  if (library != nullptr) job.files = library->files;
  for (const SourceFile& file : job.files) {
    job.script += fmt::format(
        "read_liberty -ignore_miss_func -ignore_miss_dir -ignore_miss_data_latch -ignore_buses "
        "{}\n",
        file.name);
  }
  job.files.push_back({"netlist.v", netlist});
  job.script += fmt::format(
      "read_verilog netlist.v\nhierarchy -check -top {} -purge_lib\nproc -noopt\n"
      "flatten -noscopeinfo\nasync2sync\nsimplemap\ndffunmap\nsetundef -undriven -zero\naigmap\n"
      "write_aiger -vmap gates.map gates.aig\n",
      unmapped.top);
  const Words texts = run_yosys_job(job, context).outputs;
  GateModel model{logic::read_aiger(texts.front())};
  for (const bool are_inputs : {true, false}) name_ports(unmapped.ports, are_inputs, model);
  name_nets(texts.back(), model);
  return model;
}

}  // namespace axfp
