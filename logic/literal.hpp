// A signal of a graph of gates, numbered as in AIGER. Device code may include this header.
#pragma once

#include <cstdint>
#include <vector>

namespace axfp::logic {

/// Twice a node's number, plus one for the node's complement. Node 0 is the constant 0.
using Literal = std::uint32_t;
/// A list of signals. As a number, its lowest bit is first.
using Bits = std::vector<Literal>;

inline constexpr Literal low = 0;
inline constexpr Literal high = 1;

constexpr Literal inverse(Literal literal) { return literal ^ 1; }
constexpr bool is_inverted(Literal literal) { return (literal & 1) != 0; }
constexpr bool is_constant(Literal literal) { return literal <= high; }
constexpr std::uint32_t node_of(Literal literal) { return literal >> 1; }
constexpr Literal literal_of(std::uint32_t node) { return 2 * node; }

/// What `literal` becomes when its node is replaced by `image`.
constexpr Literal with_sign_of(Literal literal, Literal image) { return image ^ (literal & 1); }

/// The same, where `images` has a replacement for every node.
inline Literal image_of(Literal literal, const Bits& images) {
  return with_sign_of(literal, images[node_of(literal)]);
}

}  // namespace axfp::logic
