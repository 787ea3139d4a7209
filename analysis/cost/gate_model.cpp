#include "analysis/cost/gate_model.hpp"

#include <fmt/format.h>

#include <sstream>

#include "support/error.hpp"

namespace axfp {
namespace {

GateModel read_aiger(const std::string& text, const std::vector<ModulePort>& ports) {
  std::istringstream lines{text};
  std::string line;
  const auto next_line = [&] {
    std::getline(lines, line);
    return std::istringstream{line};
  };
  GateModel model;
  std::size_t inputs = 0;
  std::size_t flip_flops = 0;
  std::size_t outputs = 0;
  std::size_t gates = 0;
  next_line().ignore(3) >> model.variables >> inputs >> flip_flops >> outputs >> gates;
  ++model.variables;

  const auto read_ports = [&](bool are_inputs, std::size_t bits) {
    for (const auto& [name, width, is_input] : ports) {
      for (int bit = 0; bit < width && is_input == are_inputs; ++bit, --bits)
        next_line() >> model.ports[name].emplace_back();
    }
    if (bits != 0) throw ToolError{"Yosys gave a netlist with other ports than its RTL has"};
  };
  read_ports(true, inputs);
  model.flip_flops.resize(flip_flops);
  for (GateModel::FlipFlop& flip_flop : model.flip_flops) {
    GateModel::Literal start = 0;
    next_line() >> flip_flop.output >> flip_flop.next >> start;
    flip_flop.starts_set = start == 1;
  }
  read_ports(false, outputs);
  model.gates.resize(gates);
  for (GateModel::And& gate : model.gates) lines >> gate.output >> gate.left >> gate.right;
  return model;
}

/// The map has lines such as "wire LITERAL BIT NAME", for the wires inside the cells too.
void name_nets(const std::string& map, GateModel& model) {
  std::istringstream lines{map};
  std::string kind;
  GateModel::Literal literal = 0;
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

GateModel obtain_gate_model(const Logic& logic, const std::string& netlist,
                            const CellLibrary* library, const Context& context) {
  YosysJob job{.what = "the gates for " + logic.job.what, .outputs = {"gates.aag", "gates.map"}};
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
      "write_aiger -ascii -vmap gates.map gates.aag\n",
      logic.top);
  const Words texts = run_yosys_job(job, context).outputs;
  GateModel model = read_aiger(texts.front(), logic.ports);
  name_nets(texts.back(), model);
  return model;
}

}  // namespace axfp
