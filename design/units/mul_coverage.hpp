// The multiplier's functional coverage: the bin of an operation, and the bins that a design can
// reach.
#pragma once

#include "design/design.hpp"
#include "design/operation_bins.hpp"

namespace axfp {

OperationBin mul_bin(const Design& design, const FixedOperation<2>& operation);

/// How a multiplier's reachable bins are found. Each includes the one before it.
enum class ProductSearch : std::uint8_t { operands, products, shapes };

/// The most exact search that is quick for this design.
ProductSearch search_for(const Design& design);
ReachableBins reachable_mul_bins(const Design& design, ProductSearch search);

}  // namespace axfp
