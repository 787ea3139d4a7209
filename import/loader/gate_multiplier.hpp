#pragma once

#include <string>

#include "luts/multiplier.hpp"
#include "sim/netlist/netlist.hpp"

namespace axfp {

/// Runs gates on many pairs to a machine word. Their inputs are x and then y, and their outputs the
/// product, each from its lowest bit up. A product that needs more bits than the shape's is an
/// InputError that names `who`.
SharedMultiplier gate_multiplier(const Netlist& gates, MultiplierShape shape, std::string who);

}  // namespace axfp
