#include "import/rtl/logic/aig.hpp"

#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::frontend {

Literal Aig::add(Node node) {
  if (nodes_.size() == max_nodes) {
    throw InputError{"the design is too large: the limit is {}", counted(max_nodes, "gate")};
  }
  nodes_.push_back(node);
  return 2 * (nodes_.size() - 1);
}

Literal Aig::both(Literal x, Literal y) {
  if (x > y) std::swap(x, y);
  if (x == low || x == inverse(y)) return low;
  if (x == high || x == y) return y;
  const auto [gate, is_new] = gates_.try_emplace(std::uint64_t{x} << 32 | y);
  if (is_new) gate->second = add({x, y});
  return gate->second;
}

Literal Aig::choose(Literal condition, Literal then, Literal otherwise) {
  if (then == otherwise) return then;
  if (then == high) return either(condition, otherwise);
  if (otherwise == high) return either(inverse(condition), then);
  // Named, so that the nodes' numbers don't depend on the compiler's order of evaluation.
  const Literal taken = both(condition, then);
  return either(taken, both(inverse(condition), otherwise));
}

std::vector<std::uint32_t> Aig::cone(std::span<const Literal> roots) const {
  std::vector<bool> is_needed(size());
  for (const Literal root : roots) is_needed[node_of(root)] = true;
  std::vector<std::uint32_t> falling;
  for (std::uint32_t node = size() - 1; node > 0; --node) {
    if (!is_needed[node]) continue;
    falling.push_back(node);
    is_needed[node_of(nodes_[node].x)] = is_needed[node_of(nodes_[node].y)] = true;
  }
  return {falling.rbegin(), falling.rend()};
}

std::vector<bool> Aig::simulate(const std::function<bool(std::uint32_t)>& value_of) const {
  std::vector<bool> values(size());
  for (std::uint32_t node = 1; node < size(); ++node) {
    values[node] = is_leaf(node)
                       ? value_of(node)
                       : value_in(values, nodes_[node].x) && value_in(values, nodes_[node].y);
  }
  return values;
}

}  // namespace axfp::frontend
