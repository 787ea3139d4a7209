// The files that a design's RTL is built from.
#pragma once

#include <filesystem>
#include <vector>

#include "design/design.hpp"
#include "design/user_rtl.hpp"
#include "import/rtl/snapshot.hpp"
#include "support/embedded.hpp"
#include "support/sources.hpp"

namespace axfp {

/// What the tools build a design from: the user's own unit, their copy of rtl/, or the embedded
/// one. A user's core takes the place of axfp_user_core.sv.
RtlSnapshot snapshot_of(const Design& design);

/// What a design's ROM reads: table.hex, or nothing.
Sources table_file_of(const Design& design);

/// The snapshot with that table.
RtlSnapshot snapshot_with_table(const Design& design);

/// The snapshot's Verilog for the user's own flow, in an order that works, and then its headers.
Sources rtl_of(const Design& design);

/// The folder of the user's copy, or an empty path.
inline std::filesystem::path rtl_origin(const Design& design) {
  return design.rtl ? design.rtl->folder : "";
}

}  // namespace axfp
