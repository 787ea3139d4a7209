#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

namespace axfp::frontend {

/// Twice a node's number, plus one for its complement, as in AIGER. Node 0 is the constant 0.
using Literal = std::uint32_t;
/// Lowest bit first.
using Bits = std::vector<Literal>;

inline constexpr Literal low = 0;
inline constexpr Literal high = 1;

constexpr Literal inverse(Literal literal) { return literal ^ 1; }
constexpr std::uint32_t node_of(Literal literal) { return literal >> 1; }
constexpr bool is_constant(Literal literal) { return literal <= high; }

/// What a literal becomes where its node becomes `image`.
constexpr Literal with_sign_of(Literal literal, Literal image) { return image ^ (literal & 1); }

/// An and-inverter graph, which folds constants and shares equal gates as it grows. A gate reads
/// only nodes below its own.
class Aig {
 public:
  static constexpr std::size_t max_nodes = 30'000'000;

  struct Node {
    /// Both are `low` in a leaf.
    Literal x = low;
    Literal y = low;
  };

  std::size_t size() const { return nodes_.size(); }
  const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
  bool is_leaf(std::uint32_t node) const { return node != 0 && nodes_[node].x == low; }

  /// These throw InputError past max_nodes.
  Literal leaf() { return add({}); }
  Literal both(Literal x, Literal y);
  Literal either(Literal x, Literal y) { return inverse(both(inverse(x), inverse(y))); }
  Literal differ(Literal x, Literal y) { return choose(x, inverse(y), y); }
  Literal choose(Literal condition, Literal then, Literal otherwise);

  /// The nodes that `roots` read, and their own, in rising order.
  std::vector<std::uint32_t> cone(std::span<const Literal> roots) const;

  /// Every node's value, given the leaves'.
  std::vector<bool> simulate(const std::function<bool(std::uint32_t leaf)>& value_of) const;

 private:
  Literal add(Node node);

  std::vector<Node> nodes_{Node{}};
  std::unordered_map<std::uint64_t, Literal> gates_;
};

inline bool value_in(const std::vector<bool>& values, Literal literal) {
  return values[node_of(literal)] != ((literal & 1) != 0);
}

}  // namespace axfp::frontend
