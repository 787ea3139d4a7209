#pragma once

#include <optional>

#include "design/design.hpp"

namespace axfp {

/// The RTL's MostLeadingZeros for this design. Nothing where it stays at its default: for a core
/// that has no normaliser or needs all of it, and for a copy of rtl/ that lacks the parameter.
std::optional<int> rtl_leading_zeros(const Design& design);

}  // namespace axfp
