#include "verification/mutation/mutant_gates.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "design/parameterised_rtl.hpp"
#include "design/rtl_parameters.hpp"
#include "import/rtl/clock_cycle.hpp"
#include "logic/words.hpp"
#include "sim/netlist/datapath.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

using frontend::Circuit;
using frontend::Unrolling;
using logic::Bits;
using logic::Graph;

constexpr int rm_bits = 3;

/// The unrolling's outputs as a graph whose inputs are the bits of `ports`, and then the
/// selector's. Every other input is 0, and so is a bit that is undefined, as in Verilator.
Graph with_inputs(const Unrolling& unrolling, const Words& ports) {
  const Circuit& circuit = unrolling.circuit();
  Graph graph;
  std::map<std::string, Bits> bits_of;
  for (const std::string& port : ports + Words{Mutants::selector_port})
    bits_of[port] = graph.add_inputs(circuit.port(port).bits.size());
  Bits inputs;
  for (const logic::Literal input : unrolling.gates().inputs()) {
    const Unrolling::Variable& variable = unrolling.variable(logic::node_of(input));
    if (variable.kind == Unrolling::Variable::loop) {
      throw InputError{"mutate needs a plain pipeline, but this one has a loop through {}",
                       circuit.descriptions[variable.index]};
    }
    const auto port = variable.kind == Unrolling::Variable::input
                          ? bits_of.find(circuit.ports[variable.index].name)
                          : bits_of.end();
    inputs.push_back(port == bits_of.end() ? logic::low : port->second[variable.bit]);
  }
  graph.outputs = instantiate(unrolling.gates(), inputs, graph);
  return graph;
}

Graph all_handshakes(const Circuit& circuit) {
  Wrapper wrapper = unit_handshake();
  wrapper.outputs = {"tag_o"};
  frontend::ClockCycle cycle{circuit, wrapper};
  Graph& gates = cycle.unrolling.gates();
  gates.outputs = cycle.handshake;
  const logic::Literal is_valid = cycle.handshake.back();
  for (const logic::Literal bit : cycle.outputs)
    gates.outputs.push_back(gates.and_of(is_valid, bit));
  return with_inputs(cycle.unrolling,
                     {wrapper.reset_n, wrapper.in_valid, wrapper.out_ready, "tag_i"});
}

Graph all_datapaths(Circuit circuit, const Design& design) {
  circuit.replace_flip_flops_with_wires();
  Unrolling unrolling{circuit, std::string(circuit.registers.size(), 'x'),
                      frontend::stimulus_of(unit_handshake(), 0, true)};
  const auto values = [&](const Words& ports) {
    return unrolling.values(frontend::output_bits(circuit, ports), 0);
  };
  Graph& gates = unrolling.gates();
  gates.outputs = values({"result_o", "flags_o"});
  const Bits tag = values({"tag_i"});
  const logic::Literal keeps_tag = equals(gates, tag, values({"tag_o"}));
  logic::Literal& flag =
      gates.outputs.at(design.out_format.width() + std::countr_zero(lanes_differ_flag));
  flag = gates.or_of(flag, logic::inverse(keeps_tag));
  if (!gates.registers().empty())
    throw InputError{"mutate needs a plain pipeline, but this one has a latch or a memory"};

  Words ports;
  for (const OperandPort& port : design.unit->operand_ports(design)) ports.push_back(port.name());
  return with_inputs(unrolling, ports + Words{"rm_i", "ftz_i", "tag_i"});
}

/// Without the selector, and without the gates and registers that only other mutants need.
Graph selected(const Graph& all, int number) {
  Graph graph;
  Bits inputs = graph.add_inputs(all.inputs().size() - Mutants::selector_bits);
  for (int bit = 0; bit < Mutants::selector_bits; ++bit)
    inputs.push_back((number >> bit & 1) != 0 ? logic::high : logic::low);
  graph.outputs = instantiate(all, inputs, graph);
  return pruned(graph);
}

}  // namespace

MutantGates::MutantGates(const Design& design, const Mutants& mutants) : design_{design} {
  Circuit circuit = mutants.circuit();
  for (Circuit::Register& bit : circuit.registers) {
    if (bit.initial == 'x') bit.initial = '0';
  }
  handshakes_ = all_handshakes(circuit);
  datapaths_ = all_datapaths(std::move(circuit), design);
}

Graph MutantGates::handshake(int number) const { return selected(handshakes_, number); }

Graph MutantGates::datapath(int number) const { return selected(datapaths_, number); }

Operation MutantGates::witness(int number, std::vector<bool> inputs) const {
  auto input = inputs.begin();
  const auto take = [&](int width) {
    std::uint64_t field = 0;
    for (int bit = 0; bit < width; ++bit) field |= (*input++ ? 1ULL : 0ULL) << bit;
    return field;
  };
  std::vector<std::uint64_t> operands;
  for (const OperandColumn& column : operand_columns(design_))
    operands.push_back(take(column.type.width()));
  const auto rm = input;
  std::uint64_t code = take(rm_bits);
  const auto denormals = static_cast<Denormals>(take(1));
  if (design_.random_bits > 0) return {operands, {Rounding::stochastic, denormals}};

  // No operation has a reserved code of rm_i. It gets a direction that shows the fault too, if
  // there is one, and else the nearest.
  const unsigned directions = direction_bits(design_) == rm_bits ? 6 : 4;
  if (code >= directions) {
    const Graph sound = datapath(0);
    const Graph faulty = datapath(number);
    for (code = directions - 1; code > 0; --code) {
      for (int bit = 0; bit < rm_bits; ++bit) rm[bit] = (code >> bit & 1) != 0;
      if (outputs_for(sound, inputs) != outputs_for(faulty, inputs)) break;
    }
  }
  return {operands, {static_cast<Rounding>(code), denormals}};
}

std::optional<Graph> MutantGates::datapath_for_engine(int number) const {
  const SliceLayout layout = slice_layout(design_);
  Graph graph;
  Bits inputs = graph.add_inputs(layout.inputs());
  // The engine's last input is ftz, and it may have fewer bits of the direction before that.
  inputs.insert(inputs.end() - 1, rm_bits - layout.direction_bits, logic::low);

  const Graph whole = datapath(number);
  const auto is_tag = [&](std::uint32_t node) {
    return whole.is_input(node) && whole.index_of(node) >= inputs.size();
  };
  if (std::ranges::any_of(whole.cone(whole.outputs), is_tag)) return std::nullopt;
  inputs.resize(whole.inputs().size(), logic::low);
  graph.outputs = instantiate(whole, inputs, graph);
  return graph;
}

}  // namespace axfp
