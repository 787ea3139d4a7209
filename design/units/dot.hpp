#pragma once

#include "axfp/dot.hpp"
#include "design/design.hpp"

namespace axfp {

const Unit& dot_unit();

/// The model of a design of that unit.
DotProduct dot_product_of(const Design& design);

/// The model's terms of one operation.
detail::Terms terms_of_row(const DotProduct& unit, OperationSpan operations, std::size_t row);

}  // namespace axfp
