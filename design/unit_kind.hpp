#pragma once

#include <cstdint>

namespace axfp {

/// Picks a unit's own code in the rooms that its descriptor can't reach: the reference, the GPU and
/// SystemC. Each does so in one switch with no default. Everything else asks the descriptor.
/// An enumerator is spelt as the unit's name.
enum class UnitKind : std::uint8_t { mul, cosh, convert, dot };

}  // namespace axfp
