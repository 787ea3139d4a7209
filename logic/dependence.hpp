// Whether some leaves of a graph, the suspects, can change its outputs. That is how to ask whether
// an X, or what an earlier operation left in a register, can reach a result.
//
// The exact question compares two copies of the graph: one as it is, and one with every suspect
// low. It is hard where a multiplier lies behind a suspect, so two coarser questions come first.
// If the answer to either is no, the outputs are independent.
//
// 1. Can a suspect reach an output if only control signals, such as valid bits, can block it? No
//    arithmetic enters this question.
// 2. Would a three-valued simulator show X at an output if the suspects were X? This needs no proof
//    that two multipliers agree, but it also says yes for x ^ x, which depends on nothing.
// 3. Only then: do the two copies differ?
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "logic/sat.hpp"

namespace axfp::logic {

/// Whether a three-valued simulator shows X at an AND gate. `x_is_unknown` says whether it does at
/// the operand x, and `x` is that operand's value where it does not.
Literal and_is_unknown(Graph& graph, Literal x, Literal x_is_unknown, Literal y,
                       Literal y_is_unknown);

class DependenceProver {
 public:
  struct Answer {
    enum Verdict { independent, dependent, undecided };
    Verdict verdict = independent;
    /// If dependent: the output's index, one suspect that reaches it, and the values that show it.
    std::size_t output = 0;
    std::uint32_t suspect = 0;
    NodeValues values;
  };

  using LeafTest = std::function<bool(std::uint32_t leaf)>;

  /// The graph must outlive this, and may grow between questions. `is_control` marks the leaves,
  /// other than suspects, that steer a pipeline. It only makes an answer come sooner.
  DependenceProver(const Graph& graph, LeafTest is_suspect, LeafTest is_control = {});

  /// The outputs count only while `valid` is high, which must not depend on a suspect itself.
  Answer ask(const Bits& outputs, Literal valid, int max_conflicts);

  /// Looks for values of the other leaves that meet `assumption` and make one of `conditions` high,
  /// whatever the suspects are. If there are any, the verdict is `dependent`, and `output` is the
  /// condition's index.
  Answer find_high(const Bits& conditions, Literal assumption, int max_conflicts);

  /// Whether no path of gates leads from a suspect to an output, which needs no solver.
  bool is_structurally_independent(const Bits& outputs);

  /// How many nodes the solver has had to take in.
  std::size_t size() const { return solver_.size(); }

 private:
  /// The signals in the miter that stand for one signal of the graph.
  struct Images {
    Literal actual = low;
    /// Its value with every suspect low.
    Literal cleared = low;
    /// Whether it is X in question 2.
    Literal unknown = low;
    /// Whether a suspect reaches it in question 1.
    Literal exposed = low;
    bool is_control = true;
  };

  /// Adds the images of the nodes that the graph has gained.
  void catch_up();
  Images images_of(Literal literal) const;
  Answer::Verdict solve(const Bits& conditions, int max_conflicts);
  NodeValues values_in_graph(const NodeValues& of_miter) const;
  /// Follows the solver's solution from an output that differs back to a suspect.
  Answer trace_difference(const Bits& outputs) const;

  const Graph& graph_;
  LeafTest is_suspect_;
  LeafTest is_control_;
  Graph miter_;
  std::vector<Images> images_{Images{}};
  Solver solver_{miter_};
};

}  // namespace axfp::logic
