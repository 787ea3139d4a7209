#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace axfp {

/// An entry of DWARF's tree. Tags and attributes lack their DW_TAG_ and DW_AT_.
struct DebugEntry {
  std::string tag;
  std::map<std::string, std::string> attributes;
  const DebugEntry* parent = nullptr;
  std::vector<const DebugEntry*> children;
  /// The earlier declaration that this completes. What this one leaves out is there.
  const DebugEntry* origin = nullptr;
  const DebugEntry* own_type = nullptr;

  /// Empty if it has no such attribute.
  std::string text(const std::string& attribute) const;
  const DebugEntry* type() const;
  const DebugEntry& declaration() const;
};

/// By offset. The entries point at each other, so it can be moved but not copied.
using DebugInfo = std::map<std::uint64_t, DebugEntry>;

/// From the lines of `objdump --dwarf=info`.
DebugInfo read_debug_info(const std::vector<std::string>& lines);

}  // namespace axfp
