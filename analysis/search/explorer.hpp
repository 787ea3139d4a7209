// Many chains, in rounds. A chain's round depends only on the seed and on the rounds before it,
// so neither threads, nor the engine, nor a stop and a resume change what a search finds.
#pragma once

#include <functional>
#include <optional>

#include "analysis/search/chain.hpp"
#include "import/loader/pool.hpp"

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
  std::vector<Chain> chains;
  Front front;
};

/// Returns nothing, and leaves the state alone, if `gives_up` said so before some chain's turn.
std::optional<Effort> run_round(const Problem& problem, State& state, Pool<Evaluator>& evaluators,
                                int jobs, const std::function<bool()>& gives_up);

}  // namespace axfp::search
