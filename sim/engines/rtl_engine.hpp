// The rtl engine, which takes its results from a design's hardware in Verilator.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "design/design.hpp"
#include "sim/engines/engine.hpp"

namespace axfp {

/// The Verilated RTL, driven at full rate.
std::unique_ptr<Engine> make_rtl_engine(const Design& design, const Context& context);

}  // namespace axfp
