#include "logic/algebra/exclusions.hpp"

#include <algorithm>

namespace axfp::logic {
namespace {

constexpr int conflicts_per_pair = 20'000;
constexpr std::int64_t most_conflicts = 200'000;
constexpr std::int64_t most_questions = 10'000;

}  // namespace

int Exclusions::excluded_values(Pair nodes) {
  const auto [entry, is_new] = known_.try_emplace(nodes, none);
  for (int values = 3; is_new && values >= 0 && entry->second == none; --values) {
    const Literal x = literal_of(nodes.first) + (~values & 1);
    const Literal y = literal_of(nodes.second) + (~values >> 1 & 1);
    if ((signatures_[x] & signatures_[y]).count() > 0 || solver_.conflicts() > most_conflicts ||
        ++questions_ > most_questions)
      continue;
    if (solver_.solve({x, y}, conflicts_per_pair) == Satisfiability::unsatisfiable)
      entry->second = values;
  }
  return entry->second;
}

std::optional<Polynomial::Terms> Exclusions::simplified(const Polynomial::Terms& terms,
                                                        std::int64_t& steps_left) {
  using Monomial = Polynomial::Monomial;
  const auto excluded_pair = [&](const Monomial& nodes) -> std::optional<Pair> {
    for (std::size_t second = 1; second < nodes.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        if (excluded_values({nodes[first], nodes[second]}) != none)
          return Pair{nodes[first], nodes[second]};
      }
    }
    return std::nullopt;
  };
  const auto without = [](Monomial nodes, std::uint32_t node) {
    nodes.erase(std::ranges::find(nodes, node));
    return nodes;
  };

  Polynomial::Terms result;
  std::vector<std::pair<Monomial, Polynomial::Coefficient>> pending{terms.begin(), terms.end()};
  while (!pending.empty()) {
    if (--steps_left < 0) return std::nullopt;
    const auto [nodes, coefficient] = std::move(pending.back());
    pending.pop_back();
    const std::optional<Pair> pair = excluded_pair(nodes);
    if (!pair) {
      result[nodes] += coefficient;
      continue;
    }
    // x y is 0 if they are never 1 and 1, x if never 1 and 0, y if never 0 and 1, and x + y - 1 if
    // never 0 and 0.
    const auto [x, y] = *pair;
    const int values = excluded_values(*pair);
    if ((values & 2) == 0) pending.emplace_back(without(nodes, y), coefficient);
    if ((values & 1) == 0) pending.emplace_back(without(nodes, x), coefficient);
    if (values == 0) pending.emplace_back(without(without(nodes, x), y), -coefficient);
  }
  return result;
}

}  // namespace axfp::logic
