#include "sim/netlist/netlist.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "support/text.hpp"

namespace axfp {
namespace {

using Signal = Netlist::Signal;

/// Goes depth first from the outputs. On the way it takes at once any gate that is ready and is the
/// last to read a signal: a full adder's carry then follows its sum, and their inputs end there.
class Scheduler {
 public:
  explicit Scheduler(const Netlist& from)
      : from_{from}, signals_(from.first_gate() + from.gates.size()) {
    to.inputs = from.inputs;
    for (Signal input = 0; input < from.first_gate(); ++input) signals_[input].copy = input;
    for (const Signal output : from.outputs) ++signals_[output].waiting;
    for (Signal signal = signals_.size() - 1; signal >= from.first_gate(); --signal) {
      if (signals_[signal].waiting == 0) continue;
      for (const Signal input : gate(signal).inputs) {
        ++signals_[input].waiting;
        signals_[input].readers.push_back(signal);
      }
    }
    for (const Signal output : from.outputs) to.outputs.push_back(demand(output));
  }

  Netlist to;

 private:
  struct State {
    std::optional<Signal> copy;
    int waiting = 0;
    std::vector<Signal> readers;
  };

  const Netlist::Gate& gate(Signal signal) const {
    return from_.gates[signal - from_.first_gate()];
  }

  Signal demand(Signal signal) {
    for (int k = 0; k < 3 && !signals_[signal].copy; ++k) demand(gate(signal).inputs[k]);
    if (!signals_[signal].copy) place(signal);
    return *signals_[signal].copy;
  }

  bool ends_a_signal(Signal signal) const {
    const auto& inputs = gate(signal).inputs;
    const auto is_ready = [&](Signal input) { return signals_[input].copy.has_value(); };
    const auto ends = [&](Signal input) { return input != 0 && signals_[input].waiting == 1; };
    return !is_ready(signal) && std::all_of(inputs.begin(), inputs.end(), is_ready) &&
           std::any_of(inputs.begin(), inputs.end(), ends);
  }

  void place(Signal signal) {
    Netlist::Gate& copy = to.gates.emplace_back(gate(signal));
    for (Signal& input : copy.inputs) {
      --signals_[input].waiting;
      input = *signals_[input].copy;
    }
    signals_[signal].copy = to.first_gate() + to.gates.size() - 1;

    const auto take_readers = [&](Signal read) {
      for (const Signal reader : signals_[read].readers) {
        if (ends_a_signal(reader)) place(reader);
      }
    };
    for (const Signal input : gate(signal).inputs) {
      if (signals_[input].waiting == 1) take_readers(input);
    }
    take_readers(signal);
  }

  const Netlist& from_;
  std::vector<State> signals_;
};

}  // namespace

Netlist scheduled(const Netlist& netlist) { return Scheduler{netlist}.to; }

Netlist with_last_inputs_fixed(Netlist netlist, int count, std::uint32_t value) {
  // Constant gates take over the inputs' numbers.
  netlist.inputs -= count;
  for (int bit = count; bit-- > 0;) {
    netlist.gates.insert(netlist.gates.begin(),
                         {static_cast<std::uint8_t>((value >> bit & 1) * 0xFF)});
  }
  return netlist;
}

std::string to_text(const Netlist& netlist) {
  std::string text = fmt::format("{} {} {}\n", netlist.inputs, netlist.outputs.size(),
                                 fmt::join(netlist.outputs, " "));
  for (const auto& [table, inputs] : netlist.gates) {
    text += fmt::format("{} {}\n", table, fmt::join(inputs, " "));
  }
  return content_hash({text}) + '\n' + text;
}

std::optional<Netlist> netlist_from_text(const std::string& text) {
  const std::size_t end = text.find('\n');
  if (end == std::string::npos) return std::nullopt;
  const std::string body = text.substr(end + 1);
  if (text.substr(0, end) != content_hash({body})) return std::nullopt;

  std::istringstream numbers{body};
  Netlist netlist;
  std::size_t outputs = 0;
  numbers >> netlist.inputs >> outputs;
  netlist.outputs.resize(outputs);
  for (Netlist::Signal& output : netlist.outputs) numbers >> output;
  for (int table = 0; numbers >> table;) {
    Netlist::Gate& gate = netlist.gates.emplace_back();
    gate.table = table;
    for (Netlist::Signal& input : gate.inputs) numbers >> input;
  }
  return netlist;
}

}  // namespace axfp
