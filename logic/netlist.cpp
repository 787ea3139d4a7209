#include "logic/netlist.hpp"

#include <algorithm>
#include <optional>

namespace axfp::logic {
namespace {

using Signal = Netlist::Signal;

/// Goes depth first from the outputs. On the way it takes at once any gate that is ready and is the
/// last to read a signal: a full adder's carry then follows its sum, and their inputs end there.
class Scheduler {
 public:
  explicit Scheduler(const Netlist& from) : from_{from}, signals_(from.signals()) {
    to.inputs = from.inputs;
    for (Signal input = 0; input < from.first_gate(); ++input) signals_[input].copy = input;
    for (const Signal output : from.outputs) ++signals_[output].waiting;
    for (Signal signal = signals_.size() - 1; signal >= from.first_gate(); --signal) {
      if (signals_[signal].waiting == 0) continue;
      for (const Signal input : from_.gate(signal).inputs) {
        ++signals_[input].waiting;
        signals_[input].readers.push_back(signal);
      }
    }
    for (const Signal output : from.outputs) to.outputs.push_back(demand(output));
  }

  Netlist to;

 private:
  struct State {
    /// Its signal in the new order, once it has been placed.
    std::optional<Signal> copy;
    /// How many gates and outputs have yet to read it.
    int waiting = 0;
    std::vector<Signal> readers;
  };

  Signal demand(Signal signal) {
    for (int k = 0; k < 3 && !signals_[signal].copy; ++k) demand(from_.gate(signal).inputs[k]);
    if (!signals_[signal].copy) place(signal);
    return *signals_[signal].copy;
  }

  bool ends_a_signal(Signal signal) const {
    const auto& inputs = from_.gate(signal).inputs;
    const auto is_ready = [&](Signal input) { return signals_[input].copy.has_value(); };
    const auto ends = [&](Signal input) { return input != 0 && signals_[input].waiting == 1; };
    return !is_ready(signal) && std::all_of(inputs.begin(), inputs.end(), is_ready) &&
           std::any_of(inputs.begin(), inputs.end(), ends);
  }

  void place(Signal signal) {
    Netlist::Gate& copy = to.gates.emplace_back(from_.gate(signal));
    for (Signal& input : copy.inputs) {
      --signals_[input].waiting;
      input = *signals_[input].copy;
    }
    signals_[signal].copy = to.signals() - 1;

    const auto take_readers = [&](Signal read) {
      for (const Signal reader : signals_[read].readers) {
        if (ends_a_signal(reader)) place(reader);
      }
    };
    for (const Signal input : from_.gate(signal).inputs) {
      if (signals_[input].waiting == 1) take_readers(input);
    }
    take_readers(signal);
  }

  const Netlist& from_;
  std::vector<State> signals_;
};

}  // namespace

Netlist scheduled(const Netlist& netlist) { return Scheduler{netlist}.to; }

}  // namespace axfp::logic
