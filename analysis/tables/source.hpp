// What the lut commands work on: a table file, a built-in core, or the user's core.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "axfp/core.hpp"
#include "design/user_core.hpp"
#include "support/context.hpp"

namespace axfp {

struct LutSource {
  std::string name;
  std::string kind;
  /// The products that a unit reads, or why no table holds them.
  std::optional<Table> table;
  std::string why_no_table;
  /// Null unless the source has every product of an integer multiplier.
  SharedMultiplier integer;
  bool forms_differ = false;
};

struct TableSettings {
  std::filesystem::path path;
  std::optional<int> mant;
  bool is_signed = false;
  bool is_swapped = false;
};

LutSource source_of(const Core& built_in);
LutSource source_of(const UserCore& core);
LutSource source_of(const TableSettings& settings, const Context& context);

}  // namespace axfp
