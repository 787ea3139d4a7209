// The systemc engine: a design's pin-level SystemC module, clocked in a worker process.
#pragma once

#include <memory>

#include "design/design.hpp"
#include "sim/engines/engine.hpp"

namespace axfp {

/// The pin-level SystemC module under stalls, bubbles and resets. A handshake that is not the
/// model's is an RtlError.
std::unique_ptr<Engine> make_systemc_engine(const Design& design, const Context& context);

}  // namespace axfp
