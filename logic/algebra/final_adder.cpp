#include "logic/algebra/final_adder.hpp"

#include <set>

#include "logic/algebra/cells.hpp"
#include "logic/cuts.hpp"
#include "logic/equivalence.hpp"
#include "logic/signatures.hpp"
#include "logic/words.hpp"

namespace axfp::logic {
namespace {

constexpr int conflicts_for_adder = 400'000;

class AddendSearch {
 public:
  explicit AddendSearch(const Graph& graph)
      : graph_{graph}, cells_{graph}, signatures_{Signatures::on_random_inputs(graph)} {
    extend(Signature{});
  }

  /// With no adder, the first word is the outputs themselves.
  Bits first;
  Bits second;

 private:
  // NOLINTNEXTLINE(misc-no-recursion): once for each column.
  bool extend(const Signature& carry) {
    const std::size_t column = first.size();
    if (column == graph_.outputs.size()) return true;
    if (!tried_.emplace(column, carry).second) return false;
    const Signature half_sum = signatures_[graph_.outputs[column]] ^ carry;
    for (const auto& [x, y] : addends_for(half_sum)) {
      first.push_back(x);
      second.push_back(y);
      if (extend((signatures_[x] & signatures_[y]) ^ (half_sum & carry))) return true;
      first.pop_back();
      second.pop_back();
    }
    return false;
  }

  /// Pairs of signals come first, since a lone one always fits where the carry is 0.
  std::vector<std::pair<Literal, Literal>> addends_for(const Signature& half_sum) const {
    std::vector<std::pair<Literal, Literal>> pairs;
    const Bits signals = signatures_.find(half_sum);
    for (const Literal signal : signals) {
      if (const auto pair = cells_.as_xor(signal))
        pairs.insert(pairs.end(), {*pair, {inverse(pair->first), inverse(pair->second)}});
    }
    if (!signals.empty())
      pairs.insert(pairs.end(), {{signals.front(), low}, {inverse(signals.front()), high}});
    return pairs;
  }

  const Graph& graph_;
  Cells cells_;
  Signatures signatures_;
  std::set<std::pair<std::size_t, Signature>> tried_;
};

}  // namespace

std::optional<std::pair<Bits, Bits>> find_final_addends(const Graph& graph) {
  const AddendSearch found{graph};
  const Bits addends = joined(found.first, found.second);
  Graph drawn;
  Replacements free_signals;
  for (const Literal signal : joined(addends, graph.inputs()))
    replace(free_signals, signal, drawn.add_input());

  Graph ripple = drawn;
  const std::size_t width = graph.outputs.size();
  const Bits words = copy_above(graph, addends, free_signals, ripple);
  ripple.outputs = resized(add(ripple, slice(words, 0, width), slice(words, width, width)), width);
  drawn.outputs = copy_above(graph, graph.outputs, free_signals, drawn);
  if (check_equivalence(ripple, drawn, conflicts_for_adder).verdict != Equivalence::equivalent)
    return std::nullopt;
  return std::pair{found.first, found.second};
}

}  // namespace axfp::logic
