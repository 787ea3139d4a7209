#pragma once

#include <string>

#include "support/text.hpp"

namespace axfp {

/// Moves a pipeline's registers so that they cut its longest path evenly, with the fewest
/// flip-flops that do. Each stage keeps its clock and enable, so the handshake stays as it is;
/// ABC's own retiming can't move registers across those of another enable.
///
/// In and out is Yosys's JSON of single-bit gates. `outputs` are the ports that carry data. Throws
/// InputError unless every path to them passes the same stages, and those have no reset.
std::string retimed(const std::string& json, const std::string& top, const Words& outputs);

}  // namespace axfp
