// Sorts a value into a coverage bin by what rounding does to it.
#pragma once

#include "axfp/detail/value.hpp"
#include "design/design.hpp"
#include "design/operation_bins.hpp"

namespace axfp {

/// The bin of a value that the design rounds once. Its operands' classes are left to the caller.
OperationBin bin_of_unrounded(const Design& design, Mode mode, const detail::Value& value,
                              detail::RandomOperand random = {});

}  // namespace axfp
