#include "import/rtl/reading_proof.hpp"

#include <map>
#include <tuple>

#include "import/rtl/bounded_run.hpp"
#include "import/rtl/clock_cycle.hpp"
#include "logic/dependence.hpp"

namespace axfp::frontend {
namespace {

using logic::DependenceProver;
using logic::image_of;
using Answer = DependenceProver::Answer;
using Variable = Unrolling::Variable;

/// The solver's effort in conflicts: much for the cycles up to the first result, and little later.
constexpr int long_try = 50'000;
constexpr int short_try = 2'000;

/// A run of a circuit that has checks, under legal inputs.
class CheckedRun : public BoundedRun {
 public:
  CheckedRun(const Circuit& circuit, const Wrapper& wrapper,
             const std::optional<CareSet>& legal_inputs, Kind kind)
      : BoundedRun{circuit, wrapper, kind}, inputs_{wrapper.inputs}, legal_inputs_{legal_inputs} {}

  /// Whether each check fails in a cycle. Cycles must be asked for in order.
  Bits failures(int cycle) {
    Graph& gates = unrolling().gates();
    is_legal_ = gates.and_of(is_legal_, keeps_its_offer(cycle));
    if (legal_inputs_)
      is_legal_ = gates.and_of(is_legal_, legal_inputs_->may_hold(gates, signals(inputs_, cycle)));
    Bits fails;
    for (const Circuit::Check& check : unrolling().circuit().checks) {
      const Literal before_edge = unrolling().value(check.fails, step_of(cycle));
      const Literal after_edge = unrolling().value(check.fails, step_of(cycle) + 1);
      fails.push_back(gates.or_of(before_edge, after_edge));
    }
    return fails;
  }

  /// Whether the inputs can occur, in all the cycles that have been asked for.
  Literal is_legal() const { return is_legal_; }

 private:
  const Words& inputs_;
  const std::optional<CareSet>& legal_inputs_;
  Literal is_legal_ = high;
};

/// Whether checks that have held for fewer than `cycles`, from any state, must hold in the next.
bool is_inductive(CheckedRun& run, int cycles) {
  Graph& gates = run.unrolling().gates();
  DependenceProver prover{gates, [](std::uint32_t) { return false; }};
  Literal have_held = high;
  for (int cycle = 0; cycle < cycles && prover.size() <= BoundedRun::solver_budget; ++cycle) {
    const Bits fails = run.failures(cycle);
    const Answer answer = prover.find_high(fails, gates.and_of(have_held, run.is_legal()),
                                           cycle == 0 ? long_try : short_try);
    if (answer.verdict == Answer::independent) return true;
    for (const Literal each : fails) have_held = gates.and_of(have_held, inverse(each));
  }
  return false;
}

/// Compares one reading with the netlist's, cycle by cycle.
class BoundedProof {
 public:
  BoundedProof(const Circuit& netlist, const Circuit& reading, const Wrapper& wrapper,
               const std::optional<CareSet>& legal_inputs, BoundedRun::Kind kind)
      : wrapper_{wrapper},
        netlist_{netlist, wrapper, kind},
        reading_{reading, wrapper, legal_inputs, kind},
        check_prover_{reading_.unrolling().gates(),
                      [this](std::uint32_t leaf) { return kind_of(leaf) == Variable::start; }},
        sure_prover_{reading_.unrolling().gates(),
                     [this](std::uint32_t leaf) { return kind_of(leaf) != Variable::input; }},
        miter_prover_{miter_, [](std::uint32_t) { return false; }} {}

  ReadingVerdict run() {
    const bool has_state = !reading_.unrolling().circuit().registers.empty();
    const bool is_free = netlist_.kind() == BoundedRun::Kind::free;
    const int enough = !has_state ? 1 : is_free ? 8 : BoundedRun::max_cycles;
    for (int cycle = -reading_.reset_cycles(); cycle < BoundedRun::max_cycles; ++cycle) {
      if (!has_no_broken_check(cycle)) break;
      if (cycle < 0) continue;
      if (!has_no_difference(cycle)) break;
      found_.proved_cycles = cycle + 1;
      cycles_with_results_ += netlist_.has_result(cycle) != low ? 1 : 0;
      const bool is_large = miter_.size() > BoundedRun::gate_budget ||
                            check_prover_.size() + sure_prover_.size() + miter_prover_.size() >
                                BoundedRun::solver_budget;
      if (cycles_with_results_ >= (is_large ? 1 : enough)) break;
    }
    found_.is_undecided =
        cycles_with_results_ == 0 && found_.broken_check.empty() && found_.difference.empty();
    return found_;
  }

 private:
  Variable::Kind kind_of(std::uint32_t leaf) const {
    return reading_.unrolling().variable(leaf).kind;
  }

  int max_conflicts() const { return cycles_with_results_ == 0 ? long_try : short_try; }

  bool has_no_broken_check(int cycle) {
    const Bits fails = reading_.failures(cycle);
    const Circuit& circuit = reading_.unrolling().circuit();
    // No earlier cycle had a fault, so the operation to blame is the one that came first.
    const auto describe = [&](const Answer& answer) {
      return circuit.descriptions[circuit.checks[answer.output].description] +
             (cycle < 0 ? ", during a reset"
                        : reading_.describe_witness(answer.values, cycle, cycle));
    };
    if (found_.check_of_x.empty()) {
      const Answer answer = check_prover_.find_high(fails, reading_.is_legal(), max_conflicts());
      if (answer.verdict != Answer::dependent) return answer.verdict == Answer::independent;
      found_.check_of_x = describe(answer);
    }
    const Answer answer = sure_prover_.find_high(fails, reading_.is_legal(), max_conflicts());
    if (answer.verdict == Answer::dependent) found_.broken_check = describe(answer);
    return answer.verdict == Answer::independent;
  }

  /// Copies what a run has gained into the miter. The runs share their inputs there, and whatever
  /// is undefined is 0.
  void catch_up(const BoundedRun& run, Bits& images) {
    const Unrolling& unrolling = run.unrolling();
    copy_new_nodes(unrolling.gates(), miter_, images, [&](std::uint32_t node) {
      const Variable& leaf = unrolling.variable(node);
      if (leaf.kind != Variable::input) return low;
      const auto [input, is_new] =
          inputs_.try_emplace({unrolling.circuit().ports[leaf.index].name, leaf.bit, leaf.cycle});
      if (is_new) input->second = miter_.add_input();
      return input->second;
    });
  }

  bool has_no_difference(int cycle) {
    const Words handshake = handshake_outputs(wrapper_);
    const Literal has_result = netlist_.has_result(cycle);
    const Words ports = has_result == low ? handshake : handshake + wrapper_.outputs;
    const Bits wanted = netlist_.signals(ports, cycle);
    const Bits found = reading_.signals(ports, cycle);
    catch_up(netlist_, netlist_images_);
    catch_up(reading_, reading_images_);
    Bits differs;
    for (std::size_t k = 0; k < wanted.size(); ++k) {
      const Literal counts = k < handshake.size() ? high : image_of(has_result, netlist_images_);
      differs.push_back(miter_.and_of(counts, miter_.xor_of(image_of(wanted[k], netlist_images_),
                                                            image_of(found[k], reading_images_))));
    }
    const Answer answer = miter_prover_.find_high(
        differs, image_of(reading_.is_legal(), reading_images_), max_conflicts());
    if (answer.verdict == Answer::dependent) {
      NodeValues values;
      for (const Literal each : netlist_images_) values.push_back(value_in(answer.values, each));
      found_.difference = output_name(netlist_.unrolling().circuit(), ports, answer.output) +
                          netlist_.describe_witness(values, cycle, wrapper_.latency.value_or(0));
    }
    return answer.verdict == Answer::independent;
  }

  const Wrapper& wrapper_;
  BoundedRun netlist_;
  CheckedRun reading_;
  /// Finds checks that fail for some value of the X bits, and for every one of the registers'
  /// first values.
  DependenceProver check_prover_;
  /// Finds checks that fail whatever the X bits and the registers' first values are.
  DependenceProver sure_prover_;

  Graph miter_;
  Bits netlist_images_{low};
  Bits reading_images_{low};
  /// By port, bit and cycle.
  std::map<std::tuple<std::string, std::uint32_t, int>, Literal> inputs_;
  DependenceProver miter_prover_;
  int cycles_with_results_ = 0;
  ReadingVerdict found_;
};

}  // namespace

ReadingVerdict prove_reading(const Circuit& netlist, const Circuit& reading, const Wrapper& wrapper,
                             const std::optional<CareSet>& legal_inputs) {
  using Kind = BoundedRun::Kind;
  ReadingVerdict verdict = BoundedProof{netlist, reading, wrapper, legal_inputs, Kind::free}.run();
  if (verdict.is_undecided || verdict.has_finding()) return verdict;
  if (is_iterative(netlist, wrapper)) {
    ReadingVerdict deeper =
        BoundedProof{netlist, reading, wrapper, legal_inputs, Kind::one_operation}.run();
    if (deeper.has_finding()) return deeper;
  }
  CheckedRun run{reading, wrapper, legal_inputs, Kind::from_any_state};
  verdict.checks_always_hold =
      reading.registers.empty() || is_inductive(run, verdict.proved_cycles + 1);
  return verdict;
}

}  // namespace axfp::frontend
