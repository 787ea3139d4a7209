#include "analysis/search/explorer.hpp"

#include <algorithm>

#include "support/parallel.hpp"

namespace axfp::search {
namespace {

/// Where a round lies in the cooling schedule. All chains cool together, again and again. Each
/// cooling is twice as long as the last, up to a limit, so that a search has cold cores whenever it
/// is stopped.
struct Cooling {
  static constexpr std::uint64_t longest = 64;

  explicit Cooling(std::uint64_t round) : done{round} {
    for (; done >= length && length < longest; length *= 2) done -= length;
    done %= length;
  }

  double phase(std::uint64_t rounds) const {
    return static_cast<double>(rounds) / static_cast<double>(length);
  }

  std::uint64_t length = 4;
  std::uint64_t done;
};

std::optional<GateCore> best_at(std::size_t level, const Front& front) {
  const std::vector<EvaluatedCore>& best = front.finalists()[level];
  return best.empty() ? std::nullopt : std::optional{best.front().core};
}

/// The core that a chain starts a cooling from. A level's first chain takes that level's best core.
/// The others take that, or the next finer level's best, or none, which means a new seed.
std::optional<GateCore> parent_of(std::size_t chain, const Problem& problem, const Front& front,
                                  RandomGenerator& random) {
  const std::size_t levels = problem.goal.levels.size();
  std::size_t level = chain % levels;
  if (chain >= levels) {
    if (random.one_in(2)) return std::nullopt;
    if (level > 0 && random.one_in(2)) --level;
  }
  return best_at(level, front);
}

/// In the first round, a level's first chain starts from the user's core, if that meets the level
/// or nearly does.
std::optional<GateCore> first_parent_of(std::size_t chain, const Problem& problem,
                                        Evaluator& evaluator) {
  const Goal& goal = problem.goal;
  if (!problem.start || chain >= goal.levels.size()) return std::nullopt;
  const ErrorFigures figures = evaluated(*problem.start, evaluator, problem.pairs, goal).figures;
  return figures[goal.figure] <= 1.25 * goal.levels[chain] ? problem.start : std::nullopt;
}

}  // namespace

std::optional<Effort> run_round(const Problem& problem, State& state, Pool<Evaluator>& evaluators,
                                int jobs, const std::function<bool()>& gives_up) {
  const Goal& goal = problem.goal;
  const Cooling cooling{state.rounds};
  std::vector<Chain> chains = state.chains;
  std::vector<Front> fronts(chains.size(), Front{goal, 1});
  std::vector<std::optional<Effort>> efforts(chains.size());

  const auto take_turn = [&](std::size_t number, Evaluator& evaluator) {
    Chain& chain = chains[number];
    RandomGenerator random{problem.seed, state.rounds * chains.size() + number};
    if (cooling.done == 0) {
      chain.core = state.rounds == 0 ? first_parent_of(number, problem, evaluator)
                                     : parent_of(number, problem, state.front, random);
    }
    const std::size_t level = number % goal.levels.size();
    const Round round{goal,
                      problem.pairs,
                      goal.levels[level],
                      cooling.phase(cooling.done),
                      cooling.phase(cooling.done + 1),
                      best_at(level, state.front)};
    efforts[number] = advance(chain, round, evaluator, random, fronts[number]);
  };

  // The finest levels take longest, so they go first.
  std::vector<std::size_t> turns;
  for (std::size_t level = 0; level < goal.levels.size(); ++level) {
    for (std::size_t number = level; number < chains.size(); number += goal.levels.size())
      turns.push_back(number);
  }
  parallel_for(turns.size(), jobs, [&](std::size_t turn) {
    if (!gives_up())
      evaluators.lend([&](Evaluator& evaluator) { take_turn(turns[turn], evaluator); });
  });

  Effort total;
  for (const std::optional<Effort>& effort : efforts) {
    if (!effort) return std::nullopt;
    total += *effort;
  }
  for (const Front& front : fronts) state.front.offer_all_of(front);
  state.chains = std::move(chains);
  state.evaluations += total.evaluations();
  ++state.rounds;
  return total;
}

}  // namespace axfp::search
