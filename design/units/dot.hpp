// The model of a dot design, for the unit's coverage and for matrix products.
#pragma once

#include "axfp/dot.hpp"
#include "design/design.hpp"

namespace axfp {

DotProduct dot_product_of(const Design& design);

/// The model's terms of one operation.
detail::Terms terms_of_row(const DotProduct& unit, OperationSpan operations, std::size_t row);

}  // namespace axfp
