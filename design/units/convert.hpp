// The converter's stimulus and error meter, for the loops and kernels that are made from them.
#pragma once

#include "design/units/convert_error.hpp"
#include "design/units/convert_stimulus.hpp"
#include "design/units/unit_traits.hpp"

namespace axfp {

template <>
struct UnitTraits<UnitKind::convert> {
  using Operands = patterns::ConvertOperands<1>;
  using StochasticOperands = patterns::ConvertOperands<2>;
  using Meter = ConvertErrorMeter;
};

}  // namespace axfp
