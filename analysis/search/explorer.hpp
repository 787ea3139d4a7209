// Runs all of a search's chains (chain.hpp) in rounds, and merges their results into one front.
//
// A chain's round depends only on the seed and on the rounds before it. So what a search finds does
// not depend on the threads, on the engine, or on whether it was stopped and resumed.
#pragma once

#include <functional>
#include <optional>

#include "analysis/search/chain.hpp"
#include "support/pool.hpp"

namespace axfp::search {

/// Everything that decides the course of a search.
struct Problem {
  Goal goal;
  PairList pairs;
  std::optional<GateCore> start;
  std::uint64_t seed = 0;
  std::size_t chains = 0;
};

/// A search between two rounds.
struct State {
  State(const Problem& problem, std::size_t finalists)
      : chains(problem.chains), front{problem.goal, finalists} {}

  std::uint64_t rounds = 0;
  std::uint64_t evaluations = 0;
  /// False once the search has gone on with another --cost, so that no one command repeats it.
  bool is_of_one_objective = true;
  std::vector<Chain> chains;
  Front front;
};

/// Advances every chain by one round. `gives_up` is asked before each chain's turn; if it says yes,
/// this returns nothing and leaves `state` unchanged.
std::optional<Effort> run_round(const Problem& problem, State& state, Pool<Evaluator>& evaluators,
                                int jobs, const std::function<bool()>& gives_up);

}  // namespace axfp::search
