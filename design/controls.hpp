// The control inputs of a unit during one clock: mode, tag, handshake and reset.
#pragma once

#include <cstdint>

namespace axfp {

/// A unit's input ports during one clock, but for its operands. Each field is the RTL port of that
/// name plus `_i`. A clock's operands go with it as an array: lane after lane, column after column.
struct Controls {
  std::uint16_t tag = 0;
  std::uint8_t rm = 0;
  bool ftz = true;
  bool valid = false;
  bool ready = true;
  bool rst_n = true;
};

}  // namespace axfp
