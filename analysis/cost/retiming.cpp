#include "analysis/cost/retiming.hpp"

#include <fmt/format.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <variant>

#include "logic/stage_cuts.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

namespace json = boost::json;

json::value& net_at(json::value& cell, std::string_view pin) {
  return cell.at("connections").at(pin).at(0);
}

/// The gates that lead to the data outputs, as a netlist with the registers taken out. Each gate
/// also keeps its JSON cell, since ABC's result depends on how its input is written.
class Pipeline {
 public:
  Pipeline(json::object& module, const CostedModule& hardware)
      : module_{module}, has_lanes_{hardware.has_lanes} {
    for (auto& [name, cell] : module.at("cells").as_object()) {
      for (const auto& [pin, nets] : cell.at("connections").as_object()) {
        if (pin == "Y" || pin == "Q") drivers_[nets.at(0).as_int64()] = &cell;
      }
    }
    for (const auto& [name, wire] : module.at("netnames").as_object()) {
      for (const json::value& net : wire.at("bits").as_array()) {
        if (net.is_int64()) note_net(net.get_int64());
      }
    }
    for (const std::string& port : hardware.ports.outputs) {
      module.at("netnames").as_object().erase(port);
      for (json::value& net : module.at("ports").at(port).at("bits").as_array()) {
        const std::optional<Tap> tap = trace(net);
        if (!tap) continue;
        netlist_.outputs.push_back(tap->signal);
        outputs_.emplace_back(&net, *tap);
      }
    }
  }

  /// Builds the retimed pipeline beside the old one, which then drives nothing.
  void rebuild() {
    const int stages = static_cast<int>(registers_.size());
    stage_of_ = assign_stages(netlist_, delays_, stages);
    for (Signal signal = netlist_.first_gate(); signal < netlist_.signals(); ++signal) {
      json::value& cell = cells_[signal - netlist_.first_gate()];
      std::size_t k = 0;
      for (auto& [pin, nets] : cell.at("connections").as_object()) {
        if (pin == "Y") continue;
        if (const Signal input = netlist_.gate(signal).inputs.at(k++); input != 0)
          nets.at(0) = delayed(input, stage_of_[signal]);
      }
      nets_.push_back({add_cell(cell, "Y")});
    }
    for (const auto& [net, tap] : outputs_) {
      if (tap.stage != stages) refuse("its outputs have different latencies");
      *net = delayed(tap.signal, stages);
    }
  }

 private:
  using Signal = logic::Netlist::Signal;

  /// A signal of the netlist, after it has passed `stage` registers.
  struct Tap {
    Signal signal;
    int stage;
  };
  /// What a net carries: a tap or a constant.
  using Source = std::variant<Tap, bool>;

  /// A net that no cell drives is an input of the netlist.
  void note_net(std::int64_t net) {
    last_net_ = std::max(last_net_, net);
    if (drivers_.contains(net) || sources_.contains(net)) return;
    sources_[net] = Tap{static_cast<Signal>(++netlist_.inputs), 0};
    nets_.push_back({net});
  }

  [[noreturn]] static void refuse(std::string_view cause) {
    throw InputError{
        "--retime needs a pipeline whose data passes every stage once, through registers with no "
        "reset, but {}",
        cause};
  }

  /// Follows a net back to the inputs, adding gates to the netlist. If the net is a constant, this
  /// writes the constant into `net` and returns nothing.
  std::optional<Tap> trace(json::value& net) {
    if (!net.is_int64()) return std::nullopt;
    const std::int64_t number = net.get_int64();
    if (!sources_.contains(number)) {
      if (!entered_.insert(number).second) refuse("this one has a loop");
      sources_[number] = source_of(number);
    }
    if (const Tap* const tap = std::get_if<Tap>(&sources_[number])) return *tap;
    net = std::get<bool>(sources_[number]) ? "1" : "0";
    return std::nullopt;
  }

  Source source_of(std::int64_t net) {
    const json::value& cell = *drivers_.at(net);
    const bool is_register = cell.at("connections").as_object().contains("Q");
    return is_register ? trace_register(cell) : trace_gate(cell);
  }

  Source trace_register(json::value cell) {
    const std::string_view type = cell.at("type").as_string();
    if (type != "$_DFF_P_" && type != "$_DFFE_PP_" && type != "$_DFFE_PN_")
      refuse(fmt::format("this one has a {}", type));
    const std::optional<Tap> data = trace(net_at(cell, "D"));
    if (!data) return net_at(cell, "D") == "1";
    net_at(cell, "D") = net_at(cell, "Q") = "x";
    cell.as_object()["attributes"] = json::object{};
    if (std::cmp_equal(data->stage, registers_.size())) registers_.push_back(cell);
    if (registers_[data->stage] != cell && !has_lanes_)
      refuse("the registers of one stage have different enables");
    return Tap{data->signal, data->stage + 1};
  }

  /// The cell is a NOR, a NAND, or a NOT, which is a NAND with one input.
  Source trace_gate(json::value cell) {
    const bool is_nor = cell.at("type") == "$_NOR_";
    logic::Netlist::Gate gate;
    unsigned rows_at_zero = is_nor ? 0 : 0xFF;
    std::set<int> stages;
    std::size_t k = 0;
    for (auto& [pin, nets] : cell.at("connections").as_object()) {
      if (pin == "Y") continue;
      const std::optional<Tap> tap = trace(nets.at(0));
      if (tap) {
        gate.inputs.at(k) = tap->signal;
        stages.insert(tap->stage);
      }
      const unsigned rows = tap ? logic::Netlist::rows_with_input[k] : nets.at(0) == "1" ? 0xFF : 0;
      rows_at_zero = is_nor ? rows_at_zero | rows : rows_at_zero & rows;
      ++k;
    }
    gate.table = ~rows_at_zero;
    if (stages.empty()) return gate.table != 0;
    if (stages.size() > 1) refuse("a gate reads a reset, or values from two stages");
    netlist_.gates.push_back(gate);
    delays_.push_back(cell.at("type") == "$_NOT_" ? 1 : 2);
    cells_.push_back(std::move(cell));
    return Tap{netlist_.signals() - 1, *stages.begin()};
  }

  /// Adds the cell to the module, and returns the new net that its pin `output` drives.
  std::int64_t add_cell(json::value cell, std::string_view output) {
    net_at(cell, output) = ++last_net_;
    module_.at("cells").as_object()[fmt::format("$retimed${}", last_net_)] = std::move(cell);
    return last_net_;
  }

  /// The net that carries `signal` in `stage`. Flip-flops are added as needed to delay it that far.
  std::int64_t delayed(Signal signal, int stage) {
    std::vector<std::int64_t>& nets = nets_[signal];
    while (std::cmp_less_equal(stage_of_[signal] + nets.size(), stage)) {
      json::value flip_flop = registers_[stage_of_[signal] + nets.size() - 1];
      net_at(flip_flop, "D") = nets.back();
      nets.push_back(add_cell(std::move(flip_flop), "Q"));
    }
    return nets[stage - stage_of_[signal]];
  }

  json::object& module_;
  /// Each lane has separate enables. They are all equal, so the first lane's serve every lane.
  bool has_lanes_;
  std::int64_t last_net_ = 0;
  /// The cell that drives each net. These pointers, and those in `outputs_`, are valid only until a
  /// cell is added.
  std::map<std::int64_t, json::value*> drivers_;
  std::map<std::int64_t, Source> sources_;
  std::set<std::int64_t> entered_;
  std::vector<std::pair<json::value*, Tap>> outputs_;
  /// For each stage, a flip-flop to copy, with its data pins unconnected.
  std::vector<json::value> registers_;

  logic::Netlist netlist_;
  // Indexed by gate.
  std::vector<int> delays_;
  std::vector<json::value> cells_;
  // Indexed by signal.
  std::vector<int> stage_of_;
  /// The signal's new net, and then its net after each later row of registers, as far as those are
  /// needed.
  std::vector<std::vector<std::int64_t>> nets_{1};
};

}  // namespace

std::string retimed(const std::string& json, const CostedModule& hardware) {
  if (!hardware.other_outputs.empty()) {
    CostedModule whole = hardware;
    whole.ports.outputs.push_back(std::exchange(whole.other_outputs, ""));
    try {
      return retimed(json, whole);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
      // The other outputs are not part of the pipeline, so retry without them. They keep the
      // registers that the RTL gave them.
    }
  }
  json::value document = json::parse(json);
  Pipeline{document.at("modules").at(hardware.job.top).as_object(), hardware}.rebuild();
  return json::serialize(document);
}

}  // namespace axfp
