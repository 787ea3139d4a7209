// A design as the start of a job for Yosys, for those that need more of it than its datapath.
#pragma once

#include <string>

#include "design/design.hpp"
#include "import/rtl/yosys_tool.hpp"

namespace axfp {

/// A job whose script starts with the design's top module, flattened, with its parameters. `what`
/// is for messages.
YosysJob design_job(const Design& design, const std::string& what, int tag_bits = 1);

}  // namespace axfp
