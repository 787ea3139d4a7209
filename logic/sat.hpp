// Asks CaDiCaL whether some signals of a graph can all be high at once.
//
// A question's effort is limited in conflicts, and never in time, so its answer is the same on
// every host and under any load.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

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

struct SatAnswer {
  Satisfiability verdict = Satisfiability::undecided;
  /// For a satisfiable question: the solution.
  std::vector<bool> values;
};

/// Solves one hard question, given as the text of a DIMACS file. Value k is that of variable k + 1.
/// A limit of 0 is none. The solver calls `is_out_of_time` often, and gives up once that is true.
SatAnswer solve_dimacs(std::string_view dimacs, int max_conflicts,
                       const std::function<bool()>& is_out_of_time);

}  // namespace axfp::logic
