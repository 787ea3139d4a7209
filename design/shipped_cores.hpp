// The cores in luts/cores/, which `axfp search` found. They are user cores that need no tools: the
// RTL takes their Verilog as it is, and the other engines our own reading of it.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "design/user_core.hpp"
#include "luts/gate_core.hpp"
#include "support/text.hpp"

namespace axfp {

/// The names that start with `prefix`, by format and then by rising error.
Words shipped_core_names(std::string_view prefix = "");

/// Null if there is none of that name.
std::shared_ptr<const UserCore> find_shipped_core(const std::string& name, bool is_swapped = false);

/// Whether the core is a shipped one. --core can then name it, and so can a vector file.
inline bool is_shipped(const UserCore& core) { return core.files.empty(); }

/// Wraps the gates as a user core, as if they were shipped under this name. No product of theirs
/// may be below 1.
UserCore user_core_of(const GateCore& gates, const std::string& name, bool is_swapped = false);

}  // namespace axfp
