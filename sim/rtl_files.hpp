#pragma once

#include "design/design.hpp"
#include "design/user_rtl.hpp"
#include "support/embedded.hpp"
#include "support/sources.hpp"

namespace axfp {

/// The design's Verilog and SystemVerilog: the user's copy of rtl/, or the embedded one. A user's
/// core takes the place of axfp_user_core.sv. Packages come first, and the rest by name.
Sources rtl_of(const Design& design);

/// The folder of the user's copy, or an empty path.
inline std::filesystem::path rtl_origin(const Design& design) {
  return design.rtl ? design.rtl->folder : "";
}

}  // namespace axfp
