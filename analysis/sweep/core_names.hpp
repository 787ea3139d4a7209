// The `core` column of a sweep, in which different cores, tables and DUTs have different names.
#pragma once

#include <string>
#include <vector>

#include "analysis/sweep/grid.hpp"

namespace axfp {

/// A built-in core's name, or the name of the file of a table, a core or a DUT.
std::string short_core_name(const Design& design);

/// Gives each point its core_name. Where short names are alike, they gain as many folders as tell
/// them apart, as in v1/m.v and v2/m.v, or else the options in which they differ, or else a number.
void name_cores(std::vector<Point>& points);

}  // namespace axfp
