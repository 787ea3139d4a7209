#include "frontend/bounded_run.hpp"

#include <fmt/core.h>

namespace axfp::frontend {

BoundedRun::BoundedRun(const Circuit& circuit, const Shell& shell)
    : shell_{shell},
      first_cycle_{shell.reset_n.empty() ? 0 : shell.reset_cycles},
      unrolling_{circuit, initial_state(circuit), stimulus_of(shell, first_cycle_, false)} {}

Bits BoundedRun::signals(const Words& ports, int cycle) {
  return unrolling_.values(output_bits(unrolling_.circuit(), ports), step_of(cycle));
}

Literal BoundedRun::control(const std::string& port, int cycle) {
  return port.empty() ? high : signals({port}, cycle).front();
}

Literal BoundedRun::has_result(int cycle) {
  return shell_.out_valid.empty() ? Literal{cycle >= shell_.latency.value_or(0)}
                                  : control(shell_.out_valid, cycle);
}

Bits BoundedRun::transfers_before(const std::string& valid, const std::string& ready, int cycle) {
  Aig& gates = unrolling_.gates();
  Bits count{high};
  for (int earlier = 0; earlier < cycle; ++earlier) {
    const Literal is_valid = control(valid, earlier);
    const Literal moves = gates.both(is_valid, control(ready, earlier));
    count.push_back(low);
    for (std::size_t k = count.size(); k-- > 0;)
      count[k] = gates.choose(moves, k == 0 ? low : count[k - 1], count[k]);
  }
  return count;
}

Literal BoundedRun::is_result_of(int offered, int cycle) {
  if (shell_.out_valid.empty()) return Literal{offered + shell_.latency.value_or(0) == cycle};
  // Results come in order, so as many must have left before this one as went in before its
  // operation.
  const Bits went_in = transfers_before(shell_.in_valid, shell_.in_ready, offered);
  const Bits left = transfers_before(shell_.out_valid, shell_.out_ready, cycle);
  Aig& gates = unrolling_.gates();
  Literal is_its_turn = low;
  for (std::size_t k = 0; k < went_in.size(); ++k)
    is_its_turn = gates.either(is_its_turn, gates.both(went_in[k], left[k]));
  // A unit with no registers shows the result of an operation that it has not yet taken.
  const Literal is_taken = offered == cycle ? high : control(shell_.in_ready, offered);
  return gates.both(is_its_turn, gates.both(control(shell_.in_valid, offered), is_taken));
}

std::string BoundedRun::describe_witness(const std::vector<bool>& values, int last,
                                         int latency) const {
  const auto inputs = [&](const Words& ports, int cycle) {
    return describe_inputs(unrolling_, values, ports, first_cycle_ + cycle);
  };
  if (shell_.out_valid.empty() || shell_.clock.empty()) {
    const int cycle = last - latency;
    return cycle < 0 || shell_.inputs.empty() ? "" : ", with " + inputs(shell_.inputs, cycle);
  }
  std::string text = fmt::format(", in clock cycle {} after reset", last);
  Words shown = shell_.inputs;
  for (const std::string& port : {shell_.in_valid, shell_.out_ready}) {
    if (!port.empty()) shown.push_back(port);
  }
  for (int cycle = 0; cycle <= last; ++cycle)
    text += fmt::format("\n  cycle {}: {}", cycle, inputs(shown, cycle));
  return text;
}

}  // namespace axfp::frontend
