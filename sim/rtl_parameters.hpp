#pragma once

#include <string>
#include <vector>

#include "engine/design.hpp"

namespace axfp {

/// The width of tag_i and tag_o in simulation.
inline constexpr int simulated_tag_bits = 16;

struct RtlParameter {
  std::string name;
  int value;
};

std::string top_module(Unit unit);

/// The top module's parameters for a design, all but TagBits and TableFile.
std::vector<RtlParameter> rtl_parameters(const Design& design);

}  // namespace axfp
