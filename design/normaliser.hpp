// How long a normaliser the RTL needs behind a core.
#pragma once

#include <optional>

#include "design/design.hpp"

namespace axfp {

/// The RTL's MostLeadingZeros for this design. Empty if the default will do: for a core that needs
/// no normaliser, or one that needs the full one.
std::optional<int> rtl_leading_zeros(const Design& design);

}  // namespace axfp
