// The cpu engine, which runs the golden reference on the host.
#pragma once

#include <memory>

#include "design/design.hpp"
#include "sim/engines/engine.hpp"

namespace axfp {

/// The golden reference in SIMD.
std::unique_ptr<Engine> make_cpu_engine(const Design& design);

}  // namespace axfp
