#pragma once

#include <memory>

#include "engine/design.hpp"
#include "engine/engine.hpp"

namespace axfp {

/// The golden reference in SIMD.
std::unique_ptr<Engine> make_cpu_engine(const Design& design);

}  // namespace axfp
