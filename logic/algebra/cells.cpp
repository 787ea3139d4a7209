#include "logic/algebra/cells.hpp"

#include <algorithm>
#include <set>

#include "logic/netlist.hpp"

namespace axfp::logic {
namespace {

constexpr std::size_t max_cuts_of_node = 24;
constexpr auto rows_with = Netlist::rows_with_input;

/// The cut's table, over more leaves.
unsigned widened(const Cut& cut, const Cut::Leaves& leaves) {
  unsigned table = 0;
  for (unsigned row = 0; row < 8; ++row) {
    unsigned own_row = 0;
    for (std::size_t k = 0; k < cut.leaves.size(); ++k)
      own_row |= (row >> (std::ranges::find(leaves, cut.leaves[k]) - leaves.begin()) & 1) << k;
    table |= (cut.table >> own_row & 1U) << row;
  }
  return table;
}

/// Each node's first cut is the node itself, and a gate's second one its two operands.
std::vector<std::vector<Cut>> enumerate_cuts(const Graph& graph) {
  std::vector<std::vector<Cut>> cuts(graph.size());
  cuts[0] = {Cut{}};
  for (std::uint32_t node = 1; node < graph.size(); ++node) {
    std::vector<Cut>& own = cuts[node];
    own.push_back({{node}, rows_with[0]});
    if (graph.is_leaf(node)) continue;
    const auto [x, y] = graph.gate(node);
    for (const Cut& of_x : cuts[node_of(x)]) {
      for (const Cut& of_y : cuts[node_of(y)]) {
        boost::container::static_vector<std::uint32_t, 6> all;
        std::set_union(of_x.leaves.begin(), of_x.leaves.end(), of_y.leaves.begin(),
                       of_y.leaves.end(), std::back_inserter(all));
        if (all.size() > 3 || own.size() == max_cuts_of_node) continue;
        const Cut::Leaves leaves{all.begin(), all.end()};
        if (std::ranges::count(own, leaves, &Cut::leaves) > 0) continue;
        const unsigned table = (widened(of_x, leaves) ^ (is_inverted(x) ? 0xFFU : 0)) &
                               (widened(of_y, leaves) ^ (is_inverted(y) ? 0xFFU : 0));
        own.push_back({leaves, static_cast<std::uint8_t>(table)});
      }
    }
  }
  return cuts;
}

/// Whether it is `function` of its three leaves, in some order and with any of them inverted.
template <class Function>
bool is_like(const Cut& cut, Function function) {
  if (cut.leaves.size() != 3) return false;
  for (unsigned inverted = 0; inverted < 8; ++inverted) {
    const auto leaf = [&](int k) { return rows_with[k % 3] ^ ((inverted >> k % 3 & 1) * 0xFF); };
    for (int first = 0; first < 3; ++first) {
      if ((function(leaf(first), leaf(first + 1), leaf(first + 2)) & 0xFF) == cut.table)
        return true;
    }
  }
  return false;
}

bool is_majority(const Cut& cut) {
  return is_like(cut, [](unsigned x, unsigned y, unsigned z) { return (x & y) | ((x | y) & z); });
}

bool is_multiplexer(const Cut& cut) {
  return is_like(cut, [](unsigned x, unsigned y, unsigned z) { return (x & y) | (~x & z); });
}

bool is_xor_of_three(const Cut& cut) { return cut.table == 0x96 || cut.table == 0x69; }

bool is_xor_of_two(const Cut& cut) {
  return cut.leaves.size() == 2 && (cut.table == 0x66 || cut.table == 0x99);
}

}  // namespace

Cells::Cells(const Graph& graph) : cells_(graph.size()), xors_(graph.size()) {
  const std::vector<std::vector<Cut>> cuts = enumerate_cuts(graph);
  std::set<Cut::Leaves> have_carry;
  std::set<Cut::Leaves> have_sum;
  for (const std::vector<Cut>& of_node : cuts) {
    for (const Cut& cut : of_node) {
      if (is_majority(cut)) have_carry.insert(cut.leaves);
      if (is_xor_of_three(cut)) have_sum.insert(cut.leaves);
    }
  }
  const auto is_in_full_adder = [&](const Cut& cut) {
    return (is_xor_of_three(cut) && have_carry.contains(cut.leaves)) ||
           (is_majority(cut) && have_sum.contains(cut.leaves));
  };
  for (std::uint32_t node = 1; node < graph.size(); ++node) {
    if (graph.is_leaf(node)) continue;
    const std::vector<Cut>& own = cuts[node];
    const auto as_xor = std::ranges::find_if(own, is_xor_of_two);
    if (as_xor != own.end()) xors_[node] = *as_xor;
    auto best = std::ranges::find_if(own, is_in_full_adder);
    if (best == own.end()) best = as_xor;
    if (best == own.end()) best = std::ranges::find_if(own, is_multiplexer);
    cells_[node] = best == own.end() ? own.at(1) : *best;
  }
}

std::optional<std::pair<Literal, Literal>> Cells::as_xor(Literal literal) const {
  const Cut& cut = xors_[node_of(literal)];
  if (cut.leaves.empty()) return std::nullopt;
  const Literal first = literal_of(cut.leaves[0]) + (cut.table & 1);
  return std::pair{with_sign_of(literal, first), literal_of(cut.leaves[1])};
}

}  // namespace axfp::logic
