// Finds the integer multiplier inside a unit's gates, by simulation, with no help from names.
//
// 1. On normal operands, the signals that equal bits of the core's product are looked up by their
//    signatures.
// 2. The factors are the smallest cut behind those signals among the ones that equal a bit of a
//    significand, or that stay constant, as a hidden bit does.
// 3. With random values forced onto that cut, the product is looked up again. Each guess at which
//    constants are the hidden bits is tried in turn.
//
// All this is guesswork. A wrong guess can cost a proof, but not make a false one, since the core
// and the factors are each proved afterwards.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "verification/proof/problem.hpp"

namespace axfp::proof {

struct ProductCut {
  /// The problem's gates, with constants for the bits of the mode that never change, and with any
  /// bits of the product that they had no use for. The literals below are these gates'.
  Graph gates;
  /// The bits of x and then of y. A bit that the core does not read is left out.
  std::vector<std::optional<Literal>> factors;
  /// The gates multiply only while all these are high.
  Bits assumptions;
  /// The product, or its fraction and carry if `is_short`.
  Bits product;
  bool is_short = false;
  /// The gates from the factors to the product, with the ports of the CoreDefinition's.
  Graph core;
  /// See SpecificationHooks.
  std::array<bool, 2> normalises{true, true};

  /// The inputs of `graph`, which has a core's ports, with a constant for each constant factor bit.
  Bits core_inputs(const Graph& graph) const;
};

/// The whole product from a cut's bits, which may have been copied to another graph.
Bits whole_product(Graph& gates, const Bits& product, bool is_short);

/// The problem must have a core.
std::optional<ProductCut> find_product(const Problem& problem);

}  // namespace axfp::proof
