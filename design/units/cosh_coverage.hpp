// The cosh unit's functional coverage: the bin of an operation, and the bins that a design can
// reach.
#pragma once

#include "axfp/cosh.hpp"
#include "design/design.hpp"
#include "design/operation_bins.hpp"
#include "design/result_chunk.hpp"

namespace axfp {

OperationBin cosh_bin(const Cosh& unit, std::uint64_t x, Mode mode);
ReachableBins reachable_cosh_bins(const Design& design, const ChunkEvaluator& evaluate,
                                  const Context& context);

}  // namespace axfp
