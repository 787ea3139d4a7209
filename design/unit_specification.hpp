// The optional part of a unit's descriptor that proofs need: its definition, as plain gates.
//
// A specification follows docs/arithmetic.md step by step, and is built for being read. It shares
// nothing with the RTL, and tests and every proof hold it against the model. It leaves two things
// to the prover, through a SpecificationHooks: the core's integer product, and a case split.
#pragma once

#include <array>
#include <vector>

#include "design/design.hpp"
#include "logic/integer.hpp"

namespace axfp {

/// An operation, as signals.
struct GateOperation {
  std::vector<logic::Bits> operands;
  /// A code of Rounding, in any width.
  logic::Bits direction;
  logic::Literal ftz = logic::low;
};

struct GateResult {
  logic::Bits bits;
  /// All five.
  logic::Bits flags;
};

/// What an integer multiplier is given. Both have M + 1 bits.
struct GateFactors {
  logic::Bits x;
  logic::Bits y;
  /// Low if an operand is zero, infinite or a NaN. The result then doesn't depend on the product.
  logic::Literal matter = logic::high;
};

class SpecificationHooks {
 public:
  virtual ~SpecificationHooks() = default;

  /// The integer product of a core that has one: x * y, a table's entry, or a wide core's result.
  virtual logic::Bits product_of(const GateFactors& factors) = 0;
  /// A number on which a proof should split into cases. Returns it, or its value in one case.
  virtual logic::Integer split_on(const logic::Integer& value) { return value; }

  /// Whether a's and b's significands are normalised before they are multiplied. Either way gives
  /// the same results, but a proof is far easier in the way of the RTL. Only the exact core at its
  /// full width has the choice.
  std::array<bool, 2> normalises{true, true};
};

class UnitSpecification {
 public:
  virtual ~UnitSpecification() = default;

  /// Why this design has none, or an empty text.
  virtual std::string why_unspecified(const Design& /*design*/) const { return {}; }
  virtual GateResult specify(logic::Graph& gates, const Design& design,
                             const GateOperation& operation, SpecificationHooks& hooks) const = 0;
};

/// Null for a unit that has none.
inline const UnitSpecification* specification_of(const Unit& unit) {
  return dynamic_cast<const UnitSpecification*>(&unit);
}

}  // namespace axfp
