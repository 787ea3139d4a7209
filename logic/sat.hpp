// Asks CaDiCaL whether some signals of a graph can all be high at once.
//
// A question's effort is limited in conflicts, and never in time, so its answer is the same on
// every host and under any load.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "logic/cnf.hpp"
#include "logic/simulator.hpp"

namespace axfp::logic {

enum class Satisfiability : std::uint8_t { satisfiable, unsatisfiable, undecided };

/// It takes in only the gates that its questions depend on, and keeps what it learns from one
/// question for the next.
class Solver {
 public:
  /// The graph must outlive this, and may grow between questions. Its registers are free, as its
  /// inputs are.
  explicit Solver(const Graph& graph);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  Satisfiability solve(const Bits& conditions, int max_conflicts);

  /// After a satisfiable question: a leaf's value in the solution, which is low if the leaf does
  /// not matter, and the values that those give to every node.
  bool leaf_value(std::uint32_t leaf) const;
  NodeValues solution() const;

  /// How many nodes it has taken in.
  std::size_t size() const { return encoder_.variable_count(); }
  /// The conflicts of all its questions so far.
  std::int64_t conflicts() const;

 private:
  struct Cadical;

  const Graph& graph_;
  std::unique_ptr<Cadical> cadical_;
  CnfEncoder encoder_;
};

}  // namespace axfp::logic
