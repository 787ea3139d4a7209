// What a proof is about: some gates, and the design whose results they should give.
#pragma once

#include <optional>

#include "design/match_rule.hpp"
#include "design/unit_specification.hpp"

namespace axfp::proof {

using logic::Bits;
using logic::Graph;
using logic::high;
using logic::inverse;
using logic::Literal;
using logic::low;

/// The integer multiplier inside a design, for a core that has one.
struct CoreDefinition {
  /// Its inputs are x and then y, of M + 1 bits each, and its outputs their product.
  Graph gates;
  /// Its product is x * y for all x and y. Any other core is defined only where both top bits are
  /// set, and its products there lie between the two bounds.
  bool is_exact = false;
  std::uint64_t least_product = 0;
  std::uint64_t most_product = 0;
  /// Every product is (1 + fraction) * 2^carry, so RTL may hold just those M + 1 bits.
  bool has_short_products = false;

  std::size_t factor_bits() const { return gates.inputs().size() / 2; }
};

/// A table's gates grow fourfold with each further bit.
inline constexpr int max_specified_table_mant = 8;

CoreDefinition exact_core(int factor_bits);
/// A table as multiplexers, or as `gates` if those are known to give its entries.
CoreDefinition table_core(const Table& table, std::optional<Graph> gates = {});
CoreDefinition wide_core(Graph gates, std::optional<int> most_leading_zeros);

struct Problem {
  Design design;
  ModeSet modes;
  MatchRule rule;
  /// The inputs are the operands, the direction and ftz, and the outputs the result and the flags,
  /// each from its lowest bit up. There are no registers.
  Graph gates;
  /// None for a design that multiplies nothing, or only adds logarithms.
  std::optional<CoreDefinition> core;
};

/// `inputs`, with a constant for each bit of the mode that is the same in all the problem's modes.
Bits with_constant_mode_bits(const Problem& problem, Bits inputs);

/// The values of the gates' inputs for an operation.
std::vector<bool> inputs_for(const Problem& problem, const Operation& operation);
/// The inverse. A mode that the problem does not have becomes its first one.
Operation operation_for(const Problem& problem, const std::vector<bool>& inputs);

}  // namespace axfp::proof
