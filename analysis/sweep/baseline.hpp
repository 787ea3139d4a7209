// The row that the others are compared with.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "analysis/sweep/row_fields.hpp"
#include "analysis/sweep/row_finder.hpp"

namespace axfp {

/// The verdict on a saving that is within the spread.
inline constexpr std::string_view no_difference = "no difference";

/// `text` is like "core=exact,mant=7", or "exact,mant=7". Throws InputError unless just one point
/// fits it.
std::size_t find_baseline(const std::string& text, const RowFinder& finder);

/// Adds `baseline`, and each cost's saving and verdict. `baseline` has no fields while that row is
/// not done.
void add_savings(RowFields& fields, const RowFields& baseline, bool is_baseline);

}  // namespace axfp
