// What is true of every product of a core. A proof puts a free word in the product's place, and
// binds it by these alone, so that the solver never has to multiply.
#pragma once

#include "verification/proof/problem.hpp"

namespace axfp::proof {

/// How much a solver is told about a product. Each level rules out more words than the one before.
enum class ProductModel : std::uint8_t {
  /// Where its leading one is, and how large it can be.
  leading_one,
  /// Also its trailing zeros, its lowest bits, and bounds by each factor.
  both_ends,
  /// The multiplier itself.
  exact
};

/// High if `product` obeys the lemmas of that level, which is not `exact`.
Literal lemmas_hold(Graph& gates, const CoreDefinition& core, ProductModel level, const Bits& x,
                    const Bits& y, const Bits& product);

}  // namespace axfp::proof
