#pragma once

#include <memory>
#include <span>
#include <vector>

#include "axfp/ports.hpp"
#include "engine/design.hpp"
#include "engine/engine.hpp"
#include "sim/packets.hpp"
#include "sim/plugin_builder.hpp"

namespace axfp {

/// A reset, then one packet a clock with no stalls, then idle clocks until the last is out.
/// Packet k is offered in clock k + 1, and has tag k.
void drive_at_full_rate(const Packets& packets, const Design& design, std::vector<Inputs>& inputs);

/// The Verilated RTL, driven at full rate.
std::unique_ptr<Engine> make_rtl_engine(const Design& design, const Workspace& workspace);

}  // namespace axfp
