// The probes that the multiplier's and the converter's inner stages have in common.
#pragma once

#include <cstdint>
#include <vector>

#include "axfp/detail/value.hpp"
#include "axfp/pipeline.hpp"

namespace axfp::detail {

/// The mode, and the value's kind and sign, which every stage before the last passes on.
inline std::vector<Probe> class_probes(Rules rules, Mode mode, const Value& value) {
  // A stochastic unit has no use for its direction, and leaves it at nearest.
  const Rounding direction =
      mode.rounding == Rounding::stochastic ? Rounding::nearest : mode.rounding;
  return {{"direction", static_cast<std::uint64_t>(direction), rules.more_rounding ? 3 : 2},
          {"ftz", std::uint64_t{mode.flushes()}},
          {"kind", static_cast<std::uint64_t>(value.kind), 2},
          {"invalid", std::uint64_t{value.invalid}},
          {"sign", std::uint64_t{value.sign}}};
}

}  // namespace axfp::detail
