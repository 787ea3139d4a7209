// The converter's functional coverage: the bin of an operation, and the bins that a design can
// reach.
#pragma once

#include <cstdint>

#include "design/design.hpp"
#include "design/operation_bins.hpp"

namespace axfp {

/// `random` counts only if the design is stochastic.
OperationBin convert_bin(const Design& design, Mode mode, std::uint64_t x, std::uint64_t random);

ReachableBins reachable_convert_bins(const Design& design);

}  // namespace axfp
