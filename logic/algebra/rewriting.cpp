#include "logic/algebra/rewriting.hpp"

#include <algorithm>
#include <map>
#include <queue>

#include "logic/algebra/exclusions.hpp"
#include "logic/algebra/final_adder.hpp"
#include "logic/algebra/polynomial.hpp"
#include "logic/words.hpp"

namespace axfp::logic {
namespace {

/// For each pair of a bit of x and a bit of y. Booth's rows need about a tenth of that.
constexpr std::int64_t most_terms_per_pair = 100;
constexpr std::int64_t steps_per_term = 10;

class Rewriter {
 public:
  /// `roots` are the gates that the polynomial starts with.
  Rewriter(const Graph& graph, const Cells& cells, Polynomial& polynomial, const Bits& roots)
      : graph_{graph}, cells_{cells}, polynomial_{polynomial}, group_of_(graph.size()) {
    std::vector<bool> is_needed(graph.size());
    for (const Literal root : roots) is_needed[node_of(root)] = true;
    std::map<Cut::Leaves, std::size_t> numbers;
    for (std::uint32_t node = graph.size() - 1; node > 0; --node) {
      if (!is_needed[node] || graph.is_leaf(node)) continue;
      const Cut::Leaves& leaves = cells.cell_of(node).leaves;
      for (const std::uint32_t leaf : leaves) is_needed[leaf] = true;
      group_of_[node] = numbers.try_emplace(leaves, numbers.size()).first->second;
      groups_.resize(numbers.size());
      groups_[group_of_[node]].gates.push_back(node);
    }
    for (std::size_t group = 0; group < groups_.size(); ++group)
      for_each_group_read_by(group, [&](std::size_t read) { ++groups_[read].readers; });
  }

  /// Returns whether only inputs are left. `exclusions` may be null.
  bool run(Exclusions* exclusions) {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      if (groups_[group].readers == 0) ready_.emplace(INT64_MIN, group);
    }
    const std::int64_t factor_bits = std::ssize(graph_.outputs) / 2;
    const std::int64_t most_terms = most_terms_per_pair * factor_bits * factor_bits;
    for (std::int64_t steps_left = steps_per_term * most_terms; !ready_.empty();) {
      const std::size_t group = ready_.top().second;
      ready_.pop();
      // The queue's figures may be stale, so a group goes only if its fresh one is still the best.
      Polynomial::Terms change = polynomial_.substitution(groups_[group].gates, cells_);
      steps_left -= std::ssize(change);
      if (steps_left < 0 || std::ssize(polynomial_.terms()) > most_terms) return false;
      if (exclusions != nullptr) {
        std::optional<Polynomial::Terms> simpler = exclusions->simplified(change, steps_left);
        if (!simpler) return false;
        change = *std::move(simpler);
      }
      const std::int64_t growth = polynomial_.growth_by(change);
      if (!ready_.empty() && growth > ready_.top().first) {
        ready_.emplace(growth, group);
        continue;
      }
      polynomial_.add(change);
      for_each_group_read_by(group, [&](std::size_t read) {
        if (--groups_[read].readers == 0) ready_.emplace(INT64_MIN, read);
      });
    }
    return true;
  }

 private:
  /// Gates whose cells have the same leaves, such as a sum and its carry. They go together.
  struct Group {
    std::vector<std::uint32_t> gates;
    int readers = 0;
  };
  /// The growth that a group would bring, and its number.
  using Entry = std::pair<std::int64_t, std::size_t>;

  template <class Use>
  void for_each_group_read_by(std::size_t group, Use use) const {
    for (const std::uint32_t leaf : cells_.cell_of(groups_[group].gates.front()).leaves) {
      if (!graph_.is_leaf(leaf)) use(group_of_[leaf]);
    }
  }

  const Graph& graph_;
  const Cells& cells_;
  Polynomial& polynomial_;
  std::vector<Group> groups_;
  std::vector<std::size_t> group_of_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> ready_;
};

/// `addends` is one word or two, end to end, whose sum is the outputs.
Equivalence check_sum(const Graph& graph, const Cells& cells, const Bits& addends, const Bits& x,
                      const Bits& y, Exclusions* exclusions = nullptr) {
  const std::size_t width = graph.outputs.size();
  const auto weight = [](std::size_t place) { return Polynomial::Coefficient{1} << place; };
  Polynomial claim{graph.size(), width};
  for (std::size_t k = 0; k < addends.size(); ++k) claim.add_product(weight(k % width), addends[k]);
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t j = 0; j < y.size(); ++j) claim.add_product(-weight(i + j), x[i], y[j]);
  }
  if (!Rewriter{graph, cells, claim, addends}.run(exclusions)) return {};
  if (claim.terms().empty()) return {Equivalence::equivalent};

  // With just the inputs of a shortest term set, every other term is 0.
  const auto shortest = std::ranges::min_element(claim.terms(), [](const auto& a, const auto& b) {
    return a.first.size() != b.first.size() ? a.first.size() < b.first.size() : a.first < b.first;
  });
  Equivalence found{Equivalence::different, std::vector<bool>(graph.inputs().size())};
  for (const std::uint32_t input : shortest->first)
    found.counterexample[graph.index_of(input)] = true;
  return found;
}

}  // namespace

Equivalence check_multiplier(const Graph& graph, const Bits& x, const Bits& y) {
  const Cells cells{graph};
  const auto found = find_final_addends(graph);
  const Bits addends = found ? joined(found->first, found->second) : graph.outputs;
  Equivalence outcome = check_sum(graph, cells, addends, x, y);
  if (outcome.verdict != Equivalence::undecided) return outcome;
  Exclusions exclusions{graph};
  return check_sum(graph, cells, addends, x, y, &exclusions);
}

}  // namespace axfp::logic
