// The multiplier's steps before it rounds, with every core of docs/arithmetic.md, as gates.
#pragma once

#include "design/specification/number.hpp"

namespace axfp::specification {

/// Whether the core's integer product, which SpecificationHooks::product_of supplies, is x * y.
constexpr bool multiplies_exactly(CoreKind kind) {
  return kind == CoreKind::exact || kind == CoreKind::acc || kind == CoreKind::drum;
}

/// The unrounded product of two operands as read() gives them.
Number product(Graph& gates, const Core& core, const Number& a, const Number& b,
               SpecificationHooks& hooks);

}  // namespace axfp::specification
