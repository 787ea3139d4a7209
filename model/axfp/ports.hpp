// The values on a unit's ports during one clock, as a Pipeline takes and returns them.
#pragma once

#include <cstdint>

namespace axfp {

/// A unit's input ports during one clock. Each field is the RTL port of that name plus `_i`.
struct Inputs {
  std::uint64_t a = 0;
  /// The second operand, or a converter's random_i.
  std::uint64_t b = 0;
  std::uint64_t tag = 0;
  /// The rounding direction: 0 nearest, 1 zero, 2 down, 3 up, and with Rules::more_rounding 4 away
  /// and 5 odd. Other codes act as nearest.
  std::uint8_t rm = 0;
  bool ftz = true;
  bool valid = false;
  bool ready = true;
  bool rst_n = true;
};

/// The output ports just before the rising edge. The result, flags and tag have a meaning only
/// while `valid` is set.
struct Outputs {
  std::uint64_t result = 0;
  std::uint64_t tag = 0;
  std::uint8_t flags = 0;
  bool valid = false;
  bool ready = false;
};

/// Whether two units' outputs agree: the handshake always, and the rest while it is valid.
constexpr bool look_alike(const Outputs& x, const Outputs& y) {
  return x.ready == y.ready && x.valid == y.valid &&
         (!x.valid || (x.result == y.result && x.flags == y.flags && x.tag == y.tag));
}

}  // namespace axfp
