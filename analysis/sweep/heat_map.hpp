// Computes the data of a heat map: where in the plane of significands a core's error lies.
#pragma once

#include <vector>

#include "design/design.hpp"

namespace axfp {

inline constexpr int heat_map_side = 64;

/// The mean relative error of the core's P against the product of untruncated significands, with a
/// row for each a and a column for each b, evenly spread over [1, 2).
std::vector<double> heat_map(const Design& design);

}  // namespace axfp
