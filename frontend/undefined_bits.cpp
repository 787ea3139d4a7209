#include "frontend/undefined_bits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frontend/clock_cycle.hpp"
#include "frontend/logic/dependence.hpp"
#include "frontend/tool_log.hpp"
#include "frontend/wiring_faults.hpp"
#include "frontend/yosys_tool.hpp"
#include "support/files.hpp"

namespace axfp {
namespace frontend {
namespace {

using Answer = DependenceProver::Answer;
using Variable = Unrolling::Variable;

/// What the registers that matter hold.
Bits state_behind(const Circuit& circuit, const Bits& outputs) {
  Bits state;
  for (const Circuit::Register* bit : circuit.registers_behind(outputs)) state.push_back(bit->held);
  return state;
}

class UndefinedSearch {
 public:
  UndefinedSearch(Circuit circuit, const Shell& shell)
      : circuit_{std::move(circuit)},
        shell_{shell},
        handshake_{handshake_outputs(shell)},
        state_{state_behind(circuit_, output_bits(circuit_, shell.outputs + handshake_))},
        has_only_start_values_{!state_.empty() && clear_unreachable(circuit_, shell)},
        first_cycle_{shell.reset_n.empty() ? 0 : shell.reset_cycles},
        unrolling_{circuit_, initial_state(circuit_), stimulus_of(shell, first_cycle_, false)},
        prover_{unrolling_.gates(),
                [this](std::uint32_t leaf) {
                  return unrolling_.variable(leaf).kind != Variable::input;
                },
                [this](std::uint32_t leaf) {
                  const std::string& port = circuit_.ports[unrolling_.variable(leaf).index].name;
                  return port == shell_.in_valid || port == shell_.out_ready;
                }} {}

  UndefinedBits run() {
    int cycles = 0;
    while (cycles < max_cycles && cycles_with_results_ < enough_cycles && is_defined(cycles)) {
      if (is_settled(++cycles)) return found_;
      if (cycles_with_results_ > 0 &&
          (unrolling_.gates().size() > gate_budget || prover_.size() > solver_budget))
        break;
    }
    if (found_.fault.empty()) found_.fault = simulate_undefined(circuit_, shell_);
    if (!found_.fault.empty()) return found_;
    found_.is_undecided = cycles_with_results_ == 0;
    found_.limit =
        found_.is_undecided
            ? "no X reached an output in a random run, but there is no proof that none can"
            : fmt::format(
                  "no X can reach an output in the first {}, and none did in a longer random run",
                  counted(cycles, "clock cycle"));
    return found_;
  }

 private:
  static constexpr int max_cycles = 2 * max_latency;
  static constexpr int enough_cycles = 12;
  static constexpr std::size_t gate_budget = 500'000;
  static constexpr std::size_t solver_budget = 30'000;

  Bits signals(const Words& ports, int cycle) {
    return unrolling_.values(output_bits(circuit_, ports), 2 * (first_cycle_ + cycle));
  }

  /// Whether nothing undefined is left from this cycle on.
  bool is_settled(int cycle) {
    if (state_.empty()) return cycles_with_results_ > 0;
    return has_only_start_values_ &&
           prover_.is_plainly_independent(unrolling_.values(state_, 2 * (first_cycle_ + cycle)));
  }

  bool is_defined(int cycle) {
    if (!is_defined(handshake_, high, cycle)) return false;
    const Literal valid = shell_.out_valid.empty() ? Literal{cycle >= shell_.latency.value_or(0)}
                                                   : signals({shell_.out_valid}, cycle).front();
    if (valid == low) return true;
    if (!is_defined(shell_.outputs, valid, cycle)) return false;
    ++cycles_with_results_;
    return true;
  }

  bool is_defined(const Words& ports, Literal valid, int cycle) {
    // One operation's worth of logic gets a long try, and the cycles after it a short one.
    const int conflicts = cycles_with_results_ == 0 ? 200'000 : 2'000;
    const Answer answer = prover_.ask(signals(ports, cycle), valid, conflicts);
    if (answer.verdict == Answer::dependent) {
      found_.fault = fmt::format("{} depends on {}{}", output_name(circuit_, ports, answer.output),
                                 describe_source(unrolling_, answer.suspect),
                                 describe_witness(answer.values, cycle));
    }
    return answer.verdict == Answer::independent;
  }

  /// The operations that went in, by their cycle.
  std::string describe_witness(const std::vector<bool>& values, int last) {
    const auto inputs = [&](const Words& ports, int cycle) {
      return describe_inputs(unrolling_, values, ports, first_cycle_ + cycle);
    };
    if (shell_.out_valid.empty() || shell_.clock.empty()) {
      const int cycle = last - shell_.latency.value_or(0);
      return cycle < 0 || shell_.inputs.empty() ? "" : ", with " + inputs(shell_.inputs, cycle);
    }
    std::string text = fmt::format(", in clock cycle {} after reset", last);
    Words shown = shell_.inputs;
    for (const std::string& port : {shell_.in_valid, shell_.out_ready}) {
      if (!port.empty()) shown.push_back(port);
    }
    for (int cycle = 0; cycle <= last; ++cycle) {
      text += fmt::format("\n  cycle {}: {}", cycle, inputs(shown, cycle));
    }
    return text;
  }

  Circuit circuit_;
  const Shell& shell_;
  Words handshake_;
  Bits state_;
  bool has_only_start_values_;
  int first_cycle_;
  Unrolling unrolling_;
  DependenceProver prover_;
  int cycles_with_results_ = 0;
  UndefinedBits found_;
};

}  // namespace
}  // namespace frontend

UndefinedBits find_undefined_bits(const RtlSnapshot& rtl, const Shell& shell,
                                  const Context& context) {
  const std::string key = frontend::key_of(rtl, shell, context);
  const Words texts =
      obtain_yosys_texts("undefined/" + key, context, [&](const fs::path&) {
        const frontend::LoadedCircuit loaded = frontend::load_circuit(rtl, shell.module, context);
        UndefinedBits found{frontend::find_race(loaded.circuit)};
        if (found.fault.empty()) found.fault = frontend::find_idle_reset(loaded.circuit, shell);
        if (found.fault.empty()) found = frontend::UndefinedSearch{loaded.circuit, shell}.run();
        return Words{found.fault, found.limit, found.is_undecided ? "undecided" : ""} +
               loaded.warnings;
      }).texts;
  UndefinedBits found{with_user_paths(texts.at(0), rtl), texts.at(1), !texts.at(2).empty()};
  for (std::size_t k = 3; k < texts.size(); ++k)
    found.warnings.push_back(with_user_paths(texts[k], rtl));
  return found;
}

}  // namespace axfp
