// How a user's value becomes an operand, on the host and on a GPU.
#pragma once

#include <cstdint>

#include "axfp/detail/value.hpp"

namespace axfp {

/// The nearest value of an operand's format, subnormals included. If the design saturates, that is
/// the largest one for whatever is too large: any finite value, or an infinity that it lacks.
constexpr std::uint64_t nearest_operand(const detail::Value& value, Format format, bool saturates) {
  const bool fits = value.kind == detail::Kind::infinity && format.has_infinity();
  const Rules rules{saturates && !fits ? Overflow::saturate : Overflow::standard};
  return detail::round(format, {Rounding::nearest, Denormals::allow}, value, rules).bits;
}

}  // namespace axfp
