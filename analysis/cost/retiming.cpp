#include "analysis/cost/retiming.hpp"

#include <fmt/format.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <variant>

#include "analysis/cost/stage_cuts.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

namespace json = boost::json;

json::value& net_at(json::value& cell, std::string_view pin) {
  return cell.at("connections").at(pin).at(0);
}

/// The gates that lead to the data outputs, with their registers taken out.
class Pipeline {
 public:
  Pipeline(json::object& module, const Hardware& hardware)
      : module_{module}, has_lanes_{hardware.has_lanes} {
    for (auto& [name, cell] : module.at("cells").as_object()) {
      for (const auto& [pin, nets] : cell.at("connections").as_object()) {
        if (pin == "Y" || pin == "Q") drivers_[nets.at(0).as_int64()] = &cell;
      }
    }
    for (const auto& [name, wire] : module.at("netnames").as_object()) {
      for (const json::value& net : wire.at("bits").as_array())
        last_net_ = std::max(last_net_, net.is_int64() ? net.get_int64() : 0);
    }
    for (const std::string& port : hardware.ports.outputs) {
      module.at("netnames").as_object().erase(port);
      for (json::value& net : module.at("ports").at(port).at("bits").as_array()) {
        const std::optional<Tap> tap = trace(net);
        if (!tap) continue;
        nodes_[tap->node].is_output = true;
        outputs_.emplace_back(&net, *tap);
      }
    }
  }

  /// Builds the pipeline again beside the old one, which then drives nothing.
  void rebuild() {
    const int stages = static_cast<int>(registers_.size());
    stage_of_ = assign_stages(nodes_, stages);
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      json::value& gate = gates_[node];
      if (nodes_[node].fanins.empty()) continue;
      auto fanin = nodes_[node].fanins.begin();
      for (auto& [pin, nets] : gate.at("connections").as_object()) {
        if (pin != "Y" && nets.at(0).is_int64()) nets.at(0) = delayed(*fanin++, stage_of_[node]);
      }
      nets_[node] = {add_cell(gate, "Y")};
    }
    for (const auto& [net, tap] : outputs_) {
      if (tap.stage != stages) refuse("its outputs have different latencies");
      *net = delayed(tap.node, stages);
    }
  }

 private:
  /// A node's value, past so many registers.
  struct Tap {
    int node;
    int stage;
  };
  /// What a net carries: that, or a constant.
  using Source = std::variant<Tap, bool>;

  [[noreturn]] static void refuse(std::string_view cause) {
    throw InputError{
        "--retime needs a pipeline whose data passes every stage once, through registers with no "
        "reset, but {}",
        cause};
  }

  /// Nothing for a constant, which then takes the place of `net`.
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
    const auto driver = drivers_.find(net);
    if (driver == drivers_.end()) return add_node({}, nullptr, net, 0);
    const json::value& cell = *driver->second;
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
    return Tap{data->node, data->stage + 1};
  }

  /// It is a NOT, a NAND or a NOR.
  Source trace_gate(json::value cell) {
    TimedNode node{.delay = cell.at("type") == "$_NOT_" ? 1 : 2};
    std::set<int> stages;
    std::set<bool> constants;
    for (auto& [pin, nets] : cell.at("connections").as_object()) {
      if (pin == "Y") continue;
      if (const std::optional<Tap> tap = trace(nets.at(0))) {
        node.fanins.push_back(tap->node);
        stages.insert(tap->stage);
      } else {
        constants.insert(nets.at(0) == "1");
      }
    }
    if (stages.empty())
      return cell.at("type") == "$_NOR_" ? !constants.contains(true) : constants.contains(false);
    if (stages.size() > 1) refuse("a gate reads a reset, or values from two stages");
    return add_node(std::move(node), std::move(cell), 0, *stages.begin());
  }

  Tap add_node(TimedNode node, json::value gate, std::int64_t net, int stage) {
    nodes_.push_back(std::move(node));
    gates_.push_back(std::move(gate));
    nets_.push_back({net});
    return {static_cast<int>(nodes_.size()) - 1, stage};
  }

  /// Returns the new net at its `output`.
  std::int64_t add_cell(json::value cell, std::string_view output) {
    net_at(cell, output) = ++last_net_;
    module_.at("cells").as_object()[fmt::format("$retimed${}", last_net_)] = std::move(cell);
    return last_net_;
  }

  std::int64_t delayed(int node, int stage) {
    std::vector<std::int64_t>& nets = nets_[node];
    while (std::cmp_less_equal(stage_of_[node] + nets.size(), stage)) {
      json::value flip_flop = registers_[stage_of_[node] + nets.size() - 1];
      net_at(flip_flop, "D") = nets.back();
      nets.push_back(add_cell(std::move(flip_flop), "Q"));
    }
    return nets[stage - stage_of_[node]];
  }

  json::object& module_;
  /// Then the first lane's enables serve them all.
  bool has_lanes_;
  std::int64_t last_net_ = 0;
  /// Only while the old pipeline is traced: new cells move the old ones.
  std::map<std::int64_t, json::value*> drivers_;
  std::map<std::int64_t, Source> sources_;
  std::set<std::int64_t> entered_;
  std::vector<std::pair<json::value*, Tap>> outputs_;
  /// One flip-flop of each stage, with no data pins.
  std::vector<json::value> registers_;

  // By node.
  std::vector<TimedNode> nodes_;
  std::vector<json::value> gates_;
  std::vector<int> stage_of_;
  /// Its new net, and then that past each later stage, as far as it is needed.
  std::vector<std::vector<std::int64_t>> nets_;
};

}  // namespace

std::string retimed(const std::string& json, const Hardware& hardware) {
  if (!hardware.other_outputs.empty()) {
    Hardware whole = hardware;
    whole.ports.outputs.push_back(std::exchange(whole.other_outputs, ""));
    try {
      return retimed(json, whole);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
      // Those outputs are no data of the pipeline, so they keep the registers that the RTL gave
      // them.
    }
  }
  json::value document = json::parse(json);
  Pipeline{document.at("modules").at(hardware.job.top).as_object(), hardware}.rebuild();
  return json::serialize(document);
}

}  // namespace axfp
