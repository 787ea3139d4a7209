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

std::string top_module(const Design& design);

/// The top module's parameters for a design, all but TableFile.
std::vector<RtlParameter> rtl_parameters(const Design& design, int tag_bits);

/// The same for an instantiation: ".ExpBits(8),<separator>.FracBits(23)...".
std::string parameter_overrides(const Design& design, int tag_bits, std::string_view separator);

}  // namespace axfp
