#include "frontend/other_readings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "frontend/bounded_run.hpp"
#include "frontend/clock_cycle.hpp"
#include "frontend/logic/dependence.hpp"
#include "frontend/tool_log.hpp"
#include "frontend/tool_reading.hpp"
#include "frontend/yosys_tool.hpp"
#include "support/error.hpp"

namespace axfp {
namespace frontend {
namespace {

/// What Yosys's own reader, Quartus, Synplify, Design Compiler and Genus define.
const Words synthesis_tools_macros{"YOSYS", "ALTERA_RESERVED_QIS", "synthesis", "DC", "GENUS"};

bool mentions(const RtlFile& file, std::string_view word) {
  return file.kind != RtlFile::Kind::data && file.text.find(word) != std::string::npos;
}

bool any_file_mentions(const RtlSnapshot& rtl, std::string_view word) {
  return std::ranges::any_of(rtl.files(),
                             [&](const RtlFile& file) { return mentions(file, word); });
}

bool has_any_of(const ToolReading& reading, std::string_view words) {
  return std::ranges::any_of(reading.tokens(),
                             [&](const Token& token) { return token.is_one_of(words); });
}

bool has_same_tokens(const ToolReading& one, const ToolReading& other) {
  return std::ranges::equal(one.tokens(), other.tokens(), {}, &Token::text, &Token::text);
}

constexpr std::string_view case_promises = "unique unique0 priority parallel_case full_case";

Reading simulators_reading(const RtlSnapshot& rtl) {
  const bool has_users_assertions = std::ranges::any_of(rtl.files(), [](const RtlFile& file) {
    return mentions(file, "AXFP_ASSERTIONS") && !mentions(file, "axfp_stage_checks");
  });
  return {true, has_users_assertions ? Words{"AXFP_ASSERTIONS"} : Words{}};
}

/// Those that differ from the netlist's, and that one too if it has case statements to check.
std::vector<Reading> readings_to_check(const RtlSnapshot& rtl) {
  const ToolReading ours{rtl, yosys_macros()};
  std::vector<Reading> readings;
  if (has_any_of(ours, case_promises)) readings.emplace_back();
  for (const std::string& macro : synthesis_tools_macros) {
    const Reading reading{false, {macro}};
    if (any_file_mentions(rtl, macro) && !has_same_tokens({rtl, reading.all_macros()}, ours))
      readings.push_back(reading);
  }
  const ToolReading simulated{rtl, simulators_reading(rtl).all_macros()};
  if (any_file_mentions(rtl, "translate_off") || has_any_of(simulated, "assert assume") ||
      !has_same_tokens(simulated, ours))
    readings.push_back(simulators_reading(rtl));
  return readings;
}

/// Compares one reading with the netlist's, cycle by cycle.
class ReadingProof {
 public:
  ReadingProof(const Circuit& netlist, const Circuit& other, const Shell& shell,
               const ReadingRules& rules)
      : shell_{shell},
        rules_{rules},
        checks_{other.checks},
        ours_{netlist, shell},
        theirs_{other, shell},
        check_prover_{theirs_.unrolling().gates(),
                      [this](std::uint32_t leaf) {
                        return theirs_.unrolling().variable(leaf).kind != Variable::input;
                      }},
        miter_prover_{miter_, [](std::uint32_t) { return false; }} {}

  /// At most one of these is set.
  std::string broken_check;
  std::string difference;
  bool is_undecided = false;
  int proved_cycles = 0;

  void run() {
    const bool has_state = !theirs_.unrolling().circuit().registers.empty();
    for (int cycle = 0; cycle < max_cycles; ++cycle) {
      if (!has_no_broken_check(cycle) || !has_no_difference(cycle)) break;
      proved_cycles = cycle + 1;
      cycles_with_results_ += ours_.has_result(cycle) != low ? 1 : 0;
      const bool is_large = miter_.size() > gate_budget ||
                            check_prover_.size() + miter_prover_.size() > solver_budget;
      if (cycles_with_results_ >= (has_state && !is_large ? enough_cycles : 1)) break;
    }
    is_undecided = cycles_with_results_ == 0 && broken_check.empty() && difference.empty();
  }

 private:
  using Answer = DependenceProver::Answer;
  using Variable = Unrolling::Variable;

  static constexpr int max_cycles = 2 * max_latency;
  static constexpr int enough_cycles = 8;
  static constexpr std::size_t gate_budget = 500'000;
  static constexpr std::size_t solver_budget = 30'000;

  /// The way of one operation through the unit gets a long try, and the cycles after it a short
  /// one.
  int max_conflicts() const { return cycles_with_results_ == 0 ? 50'000 : 2'000; }

  bool has_no_broken_check(int cycle) {
    Unrolling& unrolling = theirs_.unrolling();
    if (const auto& legal = rules_.legal_inputs) {
      const Literal now = legal->may_hold(unrolling.gates(), theirs_.signals(shell_.inputs, cycle));
      is_legal_ = unrolling.gates().both(is_legal_, now);
    }
    Bits fails;
    for (const Circuit::Check& check : checks_) {
      const Literal before_edge = unrolling.value(check.fails, theirs_.step_of(cycle));
      const Literal after_edge = unrolling.value(check.fails, theirs_.step_of(cycle) + 1);
      fails.push_back(unrolling.gates().either(before_edge, after_edge));
    }
    const Answer answer = check_prover_.find_high(fails, is_legal_, max_conflicts());
    // No earlier cycle had a fault, so the operation to blame is the one that came first.
    if (answer.verdict == Answer::dependent) {
      broken_check = unrolling.circuit().descriptions[checks_[answer.output].description] +
                     theirs_.describe_witness(answer.values, cycle, cycle);
    }
    return answer.verdict == Answer::independent;
  }

  /// Copies what a run has gained into the miter. The runs share their inputs there, and whatever
  /// is undefined is 0.
  void catch_up(const BoundedRun& run, Bits& images) {
    const Unrolling& unrolling = run.unrolling();
    const Aig& gates = unrolling.gates();
    for (std::uint32_t node = images.size(); node < gates.size(); ++node) {
      if (!gates.is_leaf(node)) {
        images.push_back(miter_.both(image(gates[node].x, images), image(gates[node].y, images)));
      } else if (const Variable& leaf = unrolling.variable(node); leaf.kind == Variable::input) {
        const auto [input, is_new] =
            inputs_.try_emplace({unrolling.circuit().ports[leaf.index].name, leaf.bit, leaf.cycle});
        if (is_new) input->second = miter_.leaf();
        images.push_back(input->second);
      } else {
        images.push_back(low);
      }
    }
  }

  static Literal image(Literal literal, const Bits& images) {
    return with_sign_of(literal, images[node_of(literal)]);
  }

  bool has_no_difference(int cycle) {
    const Words handshake = handshake_outputs(shell_);
    const Literal has_result = ours_.has_result(cycle);
    const Words ports = has_result == low ? handshake : handshake + shell_.outputs;
    const Bits wanted = ours_.signals(ports, cycle);
    const Bits found = theirs_.signals(ports, cycle);
    catch_up(ours_, our_images_);
    catch_up(theirs_, their_images_);
    Bits differs;
    for (std::size_t k = 0; k < wanted.size(); ++k) {
      const Literal counts = k < handshake.size() ? high : image(has_result, our_images_);
      differs.push_back(miter_.both(
          counts, miter_.differ(image(wanted[k], our_images_), image(found[k], their_images_))));
    }
    const Answer answer =
        miter_prover_.find_high(differs, image(is_legal_, their_images_), max_conflicts());
    if (answer.verdict == Answer::dependent) {
      std::vector<bool> values;
      for (const Literal each : our_images_) values.push_back(value_in(answer.values, each));
      difference = output_name(ours_.unrolling().circuit(), ports, answer.output) +
                   ours_.describe_witness(values, cycle, shell_.latency.value_or(0));
    }
    return answer.verdict == Answer::independent;
  }

  const Shell& shell_;
  const ReadingRules& rules_;
  const std::vector<Circuit::Check>& checks_;
  BoundedRun ours_;
  BoundedRun theirs_;
  /// Whether all inputs so far can occur, in the other reading's gates.
  Literal is_legal_ = high;
  DependenceProver check_prover_;

  Aig miter_;
  Bits our_images_{low};
  Bits their_images_{low};
  /// By port, bit and cycle.
  std::map<std::tuple<std::string, std::uint32_t, int>, Literal> inputs_;
  DependenceProver miter_prover_;
  int cycles_with_results_ = 0;
};

/// A simulator's reading that can't be settled leaves the work to Verilator. No tool of ours runs
/// another synthesis tool's reading, so that one is refused.
void give_up(const Reading& reading, const std::string& cause, const RtlSnapshot& rtl,
             OtherReadings& found) {
  found.proved_cycles = 0;
  if (reading.is_simulation || reading.macros.empty()) {
    found.gap = cause;
    return;
  }
  throw InputError{
      "{0} has other logic for a tool that defines {1}, and {2}. Check that logic with --define "
      "{1}, and the rest without `ifdef {1}",
      rtl.label(), reading.macros.front(), with_user_paths(cause, rtl)};
}

OtherReadings check_each(const std::vector<Reading>& readings, const RtlSnapshot& rtl,
                         const Shell& shell, const ReadingRules& rules, const Context& context) {
  const Circuit netlist = load_circuit(rtl, shell.module, context).circuit;
  OtherReadings found{.proved_cycles = 2 * max_latency};
  for (const Reading& reading : readings) {
    Circuit other;
    try {
      other = load_circuit_with_checks(rtl, shell.module, reading, context);
    } catch (const InputError& error) {
      const Words lines = split(error.what(), '\n');
      give_up(reading, "Yosys can't read that code: " + lines.at(lines.size() > 1 ? 1 : 0), rtl,
              found);
      continue;
    }
    ReadingProof proof{netlist, other, shell, rules};
    proof.run();
    found.proved_cycles = std::min(found.proved_cycles, proof.proved_cycles);
    if (!proof.broken_check.empty()) return {.fault = proof.broken_check, .is_broken_check = true};
    if (proof.is_undecided) {
      give_up(reading, "the solver could not decide what that code does", rtl, found);
    } else if (!proof.difference.empty() && rules.is_lenient) {
      give_up(reading, "that code gives another " + proof.difference, rtl, found);
    } else if (!proof.difference.empty()) {
      return {.fault = reading.is_simulation
                           ? "synthesis and simulation differ in " + proof.difference
                           : fmt::format("a tool that defines {} builds another {}",
                                         reading.macros.at(0), proof.difference)};
    }
  }
  return found;
}

}  // namespace
}  // namespace frontend

OtherReadings check_other_readings(const RtlSnapshot& rtl, const Shell& shell,
                                   const ReadingRules& rules, const Context& context) {
  const std::vector<Reading> readings = frontend::readings_to_check(rtl);
  if (readings.empty()) return {};
  const std::string key =
      content_hash({frontend::key_of(rtl, shell, context), rules.is_lenient ? "lenient" : "",
                    rules.legal_inputs ? rules.legal_inputs->key : "", rtl.label()});
  const Words texts = obtain_yosys_texts("readings/" + key, context, [&](const auto&) {
                        const OtherReadings found =
                            frontend::check_each(readings, rtl, shell, rules, context);
                        return Words{found.fault, found.gap, std::to_string(found.proved_cycles),
                                     found.is_broken_check ? "check" : ""};
                      }).texts;
  return {with_user_paths(texts.at(0), rtl), with_user_paths(texts.at(1), rtl),
          std::stoi(texts.at(2)), !texts.at(3).empty()};
}

bool has_simulation_code(const RtlSnapshot& rtl) {
  using namespace frontend;
  const ToolReading simulated{rtl, verilator_macros()};
  return any_file_mentions(rtl, "translate_off") || has_any_of(simulated, "assert assume") ||
         has_any_of(simulated, case_promises) || !has_same_tokens(simulated, {rtl, yosys_macros()});
}

}  // namespace axfp
