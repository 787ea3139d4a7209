// A miter has the unit's gates and the specification on the same inputs, and one output, which is
// high where they differ. A proof shows that no input raises it, one case at a time.
//
// Where the unit's factors are the specification's, both get the same free word as their product.
// Those operations are split by the number that the specification offers, a case for each value.
// One last case has all other operations, in which each side gets a free product of its own. So the
// cases cover every input, whatever the gates are.
#pragma once

#include <optional>
#include <vector>

#include "verification/proof/lemmas.hpp"
#include "verification/proof/product_cut.hpp"

namespace axfp::proof {

struct Case {
  /// False for the case of all other operations.
  bool shares_product = false;
  /// The specification's number in this case, if it offers one.
  std::optional<std::int64_t> value;
};

/// The case of all other operations comes first.
std::vector<Case> cases_of(const Problem& problem, const ProductCut* cut);

/// Its first inputs are those of the problem's gates. Without a cut, `products` must be `exact`.
Graph build_miter(const Problem& problem, const ProductCut* cut, const Case& wanted,
                  ProductModel products);

/// An exact miter for those operations alone in which the cut's factors have these values.
Graph build_miter_for_factors(const Problem& problem, const ProductCut& cut,
                              const std::vector<bool>& factors);

/// The specification by itself, with the ports of the problem's gates. SpecificationHooks explains
/// `normalises`.
Graph specified_gates(const Problem& problem, std::array<bool, 2> normalises);

}  // namespace axfp::proof
