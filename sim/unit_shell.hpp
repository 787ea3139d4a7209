#pragma once

#include "design/design.hpp"
#include "import/rtl/shell.hpp"

namespace axfp {

/// The clock, the reset and the handshake of our units, with no inputs or outputs yet.
Shell unit_handshake();

struct ShelledRtl {
  RtlSnapshot rtl;
  Shell shell;
};

/// A design with all its lanes, as proofs see it. The shell's inputs start with the operand ports
/// and end with the direction and ftz. Its first outputs are the result and the flags.
ShelledRtl whole_unit_in_shell(const Design& design);

}  // namespace axfp
