#include "logic/equivalence.hpp"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <random>
#include <stdexcept>

#include "logic/sat.hpp"
#include "logic/words.hpp"

namespace axfp::logic {
namespace {

constexpr int random_rounds = 256;
/// Most pairs that are equal are easy, and one that is not must not use up the effort.
constexpr int conflicts_per_pair = 300;
/// Even a question with no conflict takes time, since it assigns every variable. This many of those
/// are charged as one conflict.
constexpr int variables_per_conflict = 500;

/// Nodes that have been equal, or each other's complements, in every run that was simulated.
class CandidateClasses {
 public:
  /// At first all are in the constant's class, with the polarities that they have on inputs of 0.
  explicit CandidateClasses(const Graph& graph) {
    for (const bool value : evaluate(graph, [](std::uint32_t) { return false; }))
      leaders_.push_back(value ? high : low);
  }

  /// What a node may be equal to: a literal of the lowest node in its class.
  Literal leader_of(std::uint32_t node) const { return leaders_[node]; }

  void refine(const Simulator& simulator) {
    // Nodes that leave one class stay together if they differ from its leader in the same lanes.
    boost::unordered_flat_map<std::pair<std::uint32_t, Lanes>, Literal> new_leaders;
    for (std::uint32_t node = 1; node < leaders_.size(); ++node) {
      Literal& leader = leaders_[node];
      const Lanes difference = simulator[literal_of(node)] ^ simulator[leader];
      if (difference == 0) continue;
      const Literal like_old_leader = with_sign_of(leader, literal_of(node));
      const auto entry = new_leaders.try_emplace({node_of(leader), difference}, like_old_leader);
      leader = with_sign_of(leader, entry.first->second);
    }
  }

 private:
  Bits leaders_;
};

/// Both graphs on the same inputs, and an XOR of each pair of outputs.
struct Miter {
  Miter(const Graph& first, const Graph& second) {
    const Bits inputs = graph.add_inputs(first.inputs().size());
    const Bits first_outputs = instantiate(first, inputs, graph);
    first_size = graph.size();
    const Bits second_outputs = instantiate(second, inputs, graph);
    second_size = graph.size();
    differences = xor_of(graph, first_outputs, second_outputs);
    any_difference = reduce_or(graph, differences);
  }

  Graph graph;
  /// The second graph's own gates lie between these two.
  std::size_t first_size;
  std::size_t second_size;
  Bits differences;
  Literal any_difference;
};

class Sweep {
 public:
  Sweep(const Miter& miter, int max_conflicts)
      : miter_{miter}, max_conflicts_{max_conflicts}, simulator_{miter.graph} {}

  Equivalence run() {
    for (int round = 0; round < random_rounds; ++round) {
      if (simulate_at_random(round)) return shown_difference();
    }
    for (std::uint32_t node = 1; node < miter_.graph.size(); ++node) {
      if (rebuild(node)) return shown_difference();
    }
    for (const Literal difference : miter_.differences) {
      const Satisfiability answer = ask({image_of(difference, images_)}, conflicts_left());
      if (answer == Satisfiability::undecided) return {};
      if (answer == Satisfiability::unsatisfiable) continue;
      if (!simulate_solution()) throw std::logic_error{"a counterexample shows no difference"};
      return shown_difference();
    }
    return {Equivalence::equivalent};
  }

 private:
  // The next four functions return whether an output has differed in simulation.

  bool simulate() {
    simulator_.evaluate();
    classes_.refine(simulator_);
    return simulator_[miter_.any_difference] != 0;
  }

  /// Uniform bits would seldom give a long carry, or a field of all zeros or all ones. So an input
  /// differs from the one before it with a probability of 1/2, 1/4, 1/8 or 1/16, by turns.
  bool simulate_at_random(int round) {
    Lanes lanes = random_();
    for (const Literal input : miter_.graph.inputs()) {
      Lanes changes = random_();
      for (int k = 0; k < round % 4; ++k) changes &= random_();
      simulator_.set(input, lanes ^= changes);
    }
    return simulate();
  }

  /// Lane 0 gets the solver's inputs. Every other lane gets them with one flipped, since what
  /// splits one class often lies close to what splits the next.
  bool simulate_solution() {
    const Bits& inputs = miter_.graph.inputs();
    for (const Literal input : inputs)
      simulator_.set(input, solver_.leaf_value(node_of(images_[node_of(input)])) ? all_lanes : 0);
    for (int lane = 1; lane < lane_count && !inputs.empty(); ++lane) {
      const Literal input = inputs[next_flipped_++ % inputs.size()];
      simulator_.set(input, simulator_[input] ^ Lanes{1} << lane);
    }
    return simulate();
  }

  /// Gives a node of the miter its image in swept_. Only a gate of the second graph that is new
  /// there is compared with its class.
  bool rebuild(std::uint32_t node) {
    const std::size_t size_before = swept_.size();
    const auto [x, y] = miter_.graph.gate(node);
    images_.push_back(miter_.graph.is_leaf(node)
                          ? swept_.add_input()
                          : swept_.and_of(image_of(x, images_), image_of(y, images_)));
    if (node < miter_.first_size || node >= miter_.second_size || swept_.size() == size_before)
      return false;
    while (node_of(classes_.leader_of(node)) != node) {
      const Literal candidate = image_of(classes_.leader_of(node), images_);
      const Satisfiability answer = can_differ(images_[node], candidate);
      if (answer == Satisfiability::unsatisfiable) images_[node] = candidate;
      if (answer != Satisfiability::satisfiable) break;
      if (simulate_solution()) return true;
    }
    return false;
  }

  /// Half of the effort is kept for the outputs.
  Satisfiability can_differ(Literal a, Literal b) {
    const int limit = std::min(conflicts_per_pair, conflicts_left() - max_conflicts_ / 2);
    const Satisfiability answer = ask({a, inverse(b)}, limit);
    return answer == Satisfiability::unsatisfiable ? ask({inverse(a), b}, limit) : answer;
  }

  Satisfiability ask(const Bits& conditions, int limit) {
    if (std::ranges::count(conditions, low) > 0) return Satisfiability::unsatisfiable;
    if (limit <= 0) return Satisfiability::undecided;
    const Satisfiability answer = solver_.solve(conditions, limit);
    overhead_ += 1 + solver_.size() / variables_per_conflict;
    return answer;
  }

  int conflicts_left() const {
    return static_cast<int>(max_conflicts_ - overhead_ - solver_.conflicts());
  }

  Equivalence shown_difference() const {
    const int lane = std::countr_zero(simulator_[miter_.any_difference]);
    Equivalence found{Equivalence::different};
    for (const Literal input : miter_.graph.inputs())
      found.counterexample.push_back((simulator_[input] >> lane & 1) != 0);
    return found;
  }

  const Miter& miter_;
  int max_conflicts_;
  /// What the questions have been charged beyond their conflicts.
  std::int64_t overhead_ = 0;
  Simulator simulator_;
  CandidateClasses classes_{miter_.graph};
  std::mt19937_64 random_;
  std::size_t next_flipped_ = 0;

  /// The miter, as far as it has been rebuilt, with the nodes that are proved equal merged.
  Graph swept_;
  Bits images_{low};
  Solver solver_{swept_};
};

}  // namespace

Equivalence check_equivalence(const Graph& first, const Graph& second, int max_conflicts) {
  if (first.inputs().size() != second.inputs().size() ||
      first.outputs.size() != second.outputs.size() || !first.registers().empty() ||
      !second.registers().empty()) {
    throw std::invalid_argument{"only graphs with the same ports and no registers can be compared"};
  }
  const Miter miter{first, second};
  if (miter.any_difference == low) return {Equivalence::equivalent};
  return Sweep{miter, max_conflicts}.run();
}

}  // namespace axfp::logic
