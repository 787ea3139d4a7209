// The dot unit's coverage. Its operands are too many to cross, so each operation is looked at from
// several points, and each point has goals that follow from the design's ranges.
#pragma once

#include <map>
#include <string>

#include "design/design.hpp"
#include "design/operation_bins.hpp"

namespace axfp {

/// Its mode, and how its sum was rounded.
OperationBin dot_rounding_bin(const Design& design, OperationSpan operations, std::size_t row);

void count_dot_bins(const Design& design, OperationSpan operations, BinHits& all_hits);
ReachableBins dot_goals(const Design& design);
std::string dot_bin_name(const Design& design, const OperationBin& bin);

}  // namespace axfp
