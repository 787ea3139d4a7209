#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "import/rtl/logic/aig.hpp"

namespace CaDiCaL {
class Solver;
}

namespace axfp::frontend {

/// Decides whether some leaves of a graph, the suspects, can change its outputs. The graph may grow
/// between questions. Effort is counted in the solver's conflicts, so answers don't vary by host.
class DependenceProver {
 public:
  struct Answer {
    enum Verdict { independent, dependent, undecided };
    Verdict verdict = independent;
    /// If dependent: which output, one suspect that reaches it, and each node's value.
    std::size_t output = 0;
    std::uint32_t suspect = 0;
    std::vector<bool> values;
  };

  using LeafTest = std::function<bool(std::uint32_t leaf)>;

  /// `is_control` marks the other leaves that steer a pipeline, as opposed to its data. It only
  /// makes the answer come sooner.
  DependenceProver(const Aig& gates, LeafTest is_suspect, LeafTest is_control = {});
  DependenceProver(const DependenceProver&) = delete;
  DependenceProver& operator=(const DependenceProver&) = delete;
  ~DependenceProver();

  /// Outputs count only while `valid` is high, which must itself be independent.
  Answer ask(const Bits& outputs, Literal valid, int max_conflicts);

  /// Looks for inputs that meet `assumption` and make one of `conditions` high, whatever the
  /// suspects are. If there are any, the verdict is `dependent` and `output` says which condition.
  Answer find_high(const Bits& conditions, Literal assumption, int max_conflicts);

  /// Whether no gate joins a suspect to an output, which needs no solver.
  bool is_plainly_independent(const Bits& outputs);

  /// How many gates the solver has had to take in.
  std::size_t size() const { return variable_count_; }

 private:
  /// A node of the graph, as the miter has it.
  struct Images {
    Literal actual = low;
    /// With every suspect low.
    Literal cleared = low;
    /// Whether a simulator would show X, if the suspects were X.
    Literal unknown = low;
    /// The same if only control could mask an X, which leaves all arithmetic out of the question.
    Literal exposed = low;
    bool is_control = true;
  };

  void catch_up();
  Images images_of(Literal literal) const;
  int encode(Literal root);
  Answer::Verdict solve(const Bits& conditions, int max_conflicts);
  /// The value of each node of the miter in the solver's model.
  std::vector<bool> model();
  std::vector<bool> values_in_graph(const std::vector<bool>& of_miter) const;
  Answer witness(const Bits& outputs);

  const Aig& gates_;
  LeafTest is_suspect_;
  LeafTest is_control_;
  Aig miter_;
  std::vector<Images> images_{Images{}};
  std::unique_ptr<CaDiCaL::Solver> solver_;
  /// The solver's variable for each node of the miter, or 0.
  std::vector<int> variables_;
  int variable_count_ = 0;
};

}  // namespace axfp::frontend
