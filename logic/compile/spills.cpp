#include "logic/compile/spills.hpp"

#include <set>
#include <span>
#include <utility>

namespace axfp::logic {
namespace {

class SpillPlanner {
 public:
  SpillPlanner(const Netlist& netlist, std::size_t registers)
      : uses_(netlist.signals()), slots_(uses_.size(), no_slot) {
    const std::size_t last = netlist.gates.size();
    const auto reads = [&](std::size_t step) -> std::span<const Signal> {
      if (step == last) return netlist.outputs;
      return netlist.gates[step].inputs;
    };
    for (std::size_t step = last + 1; step-- > 0;) {
      for (const Signal signal : reads(step)) uses_[signal].push_back(step);
    }
    plan.before.resize(last + 1);
    for (Signal input = 1; input < netlist.first_gate(); ++input) keep(input);
    for (std::size_t step = 0; step <= last; ++step) {
      while (resident_.size() > registers) evict(plan.before[step]);
      for (const Signal signal : reads(step)) read(signal, plan.before[step]);
      if (step < last) keep(netlist.first_gate() + step);
    }
  }

  Spills plan;

 private:
  using Signal = Netlist::Signal;
  static constexpr int no_slot = -1;

  void keep(Signal signal) {
    if (!uses_[signal].empty()) {
      resident_.emplace(uses_[signal].back(), signal);
    } else if (slots_[signal] != no_slot) {
      free_slots_.push_back(slots_[signal]);
    }
  }

  void read(Signal signal, std::vector<Spills::Move>& moves) {
    if (signal == 0) return;  // The constant needs no register.
    if (resident_.erase({uses_[signal].back(), signal}) == 0)
      moves.push_back({signal, slots_[signal], false});
    uses_[signal].pop_back();
    keep(signal);
  }

  void evict(std::vector<Spills::Move>& moves) {
    const Signal signal = resident_.extract(std::prev(resident_.end())).value().second;
    if (slots_[signal] != no_slot) return;
    if (free_slots_.empty()) free_slots_.push_back(plan.slots++);
    slots_[signal] = free_slots_.back();
    free_slots_.pop_back();
    moves.push_back({signal, slots_[signal], true});
  }

  /// For each signal, the steps that have yet to read it, the next one last.
  std::vector<std::vector<std::size_t>> uses_;
  std::vector<int> slots_;
  std::vector<int> free_slots_;
  /// By their next use.
  std::set<std::pair<std::size_t, Signal>> resident_;
};

}  // namespace

Spills plan_spills(const Netlist& netlist, std::size_t registers) {
  return SpillPlanner{netlist, registers}.plan;
}

}  // namespace axfp::logic
