#pragma once

#include "design/design.hpp"
#include "import/rtl/wrapper.hpp"

namespace axfp {

/// The clock, the reset and the handshake of our units, with no inputs or outputs yet.
Wrapper unit_handshake();

struct WrappedRtl {
  RtlSnapshot rtl;
  Wrapper wrapper;
};

/// A design with all its lanes, as proofs see it. The wrapper's inputs start with the operand ports
/// and end with the direction and ftz. Its first outputs are the result and the flags.
WrappedRtl whole_unit_in_wrapper(const Design& design);

}  // namespace axfp
