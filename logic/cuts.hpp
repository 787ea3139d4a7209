// Cutting a graph without registers at inner nodes: copying what lies above a cut, and finding a
// smallest cut.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "logic/graph.hpp"

namespace axfp::logic {

/// For some nodes of one graph, the signals of another that take their places.
using Replacements = std::unordered_map<std::uint32_t, Literal>;

/// Makes `literal` stand for `image`, unless its node is a constant or has a replacement already.
inline void replace(Replacements& replacements, Literal literal, Literal image) {
  if (!is_constant(literal))
    replacements.try_emplace(node_of(literal), with_sign_of(literal, image));
}

/// Copies the gates between the replaced nodes and the roots, and returns the roots' images. Every
/// input that those gates read must be replaced.
Bits copy_above(const Graph& from, const Bits& roots, const Replacements& replacements, Graph& to);

/// The fewest of the allowed nodes through which every path from an input to a root goes. Of
/// several such sets it is the one nearest the roots. It is empty if none has `max_size` nodes or
/// fewer.
std::vector<std::uint32_t> smallest_cut(const Graph& graph, const Bits& roots,
                                        const std::vector<bool>& is_allowed, int max_size);

}  // namespace axfp::logic
