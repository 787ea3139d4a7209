#include "logic/assumption.hpp"

#include <random>

#include "logic/cuts.hpp"
#include "logic/sat.hpp"

namespace axfp::logic {
namespace {

constexpr int conflicts_per_signal = 2000;

class ConstantSweep {
 public:
  ConstantSweep(const Graph& graph, Literal assumption)
      : graph_{graph},
        assumption_{assumption},
        is_candidate_(graph.size()),
        was_high_(2 * graph.size()) {
    Replacements inputs;
    for (const Literal input : graph.inputs()) replace(inputs, input, swept_.add_input());
    assumed_ = copy_above(graph, {assumption}, inputs, swept_).front();
    for (const std::uint32_t node : graph.cone({&assumption, 1})) is_candidate_[node] = true;
    for (std::uint32_t node = 1; node < graph.size(); ++node) {
      if (graph.is_leaf(node)) continue;
      const auto [x, y] = graph.gate(node);
      is_candidate_[node] = is_candidate_[node_of(x)] && is_candidate_[node_of(y)];
      if (is_candidate_[node]) candidates_.push_back(node);
    }
  }

  Graph run(Literal signal) {
    Bits images{low};
    for (std::uint32_t node = 1; node < graph_.size(); ++node) {
      const auto [x, y] = graph_.gate(node);
      Literal image = graph_.is_leaf(node)
                          ? swept_.inputs()[graph_.index_of(node)]
                          : swept_.and_of(image_of(x, images), image_of(y, images));
      if (is_candidate_[node] && !is_constant(image)) {
        if (is_never_high(literal_of(node), image)) {
          image = low;
        } else if (is_never_high(inverse(literal_of(node)), inverse(image))) {
          image = high;
        }
      }
      images.push_back(image);
    }
    swept_.outputs = {swept_.and_of(assumed_, image_of(signal, images))};
    return pruned(swept_);
  }

 private:
  bool is_never_high(Literal original, Literal image) {
    if (was_high_[original]) return false;
    const Satisfiability answer = solver_.solve({assumed_, image}, conflicts_per_signal);
    if (answer == Satisfiability::satisfiable) simulate_around_solution();
    return answer == Satisfiability::unsatisfiable;
  }

  /// Lane 0 has the solution. The others have about one input in 32 flipped.
  void simulate_around_solution() {
    for (std::size_t k = 0; k < graph_.inputs().size(); ++k) {
      Lanes flips = ~Lanes{1};
      for (int draw = 0; draw < 5; ++draw) flips &= random_();
      const Literal input = graph_.inputs()[k];
      simulator_.set(input, solver_.leaf_value(node_of(swept_.inputs()[k])) ? ~flips : flips);
    }
    simulator_.evaluate(candidates_);
    const Lanes counting = simulator_[assumption_];
    const auto note = [&](Literal literal) {
      for (const Literal each : {literal, inverse(literal)}) {
        if ((simulator_[each] & counting) != 0) was_high_[each] = true;
      }
    };
    for (const Literal input : graph_.inputs()) note(input);
    for (const std::uint32_t node : candidates_) note(literal_of(node));
  }

  const Graph& graph_;
  Literal assumption_;
  std::vector<bool> is_candidate_;
  std::vector<std::uint32_t> candidates_;
  /// By literal, in runs in which the assumption held.
  std::vector<bool> was_high_;
  Simulator simulator_{graph_};
  std::mt19937_64 random_;

  Graph swept_;
  Literal assumed_ = high;
  Solver solver_{swept_};
};

}  // namespace

Graph under_assumption(const Graph& graph, Literal assumption, Literal signal) {
  return ConstantSweep{graph, assumption}.run(signal);
}

}  // namespace axfp::logic
