// What the lut commands read: a table file, a built-in core, or the user's own.
#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "luts/integer_core.hpp"

namespace axfp::cli {

struct LutSource {
  std::string name;
  std::string kind;
  /// None for a core that is too wide to have one.
  std::optional<Table> table;
  /// Where the source has every product of an integer multiplier.
  std::optional<IntegerCore> integer;
  bool forms_differ = false;
};

OptionSpecs lut_source_specs();

/// `usual_mant` is a built-in core's M where --mant gives none.
LutSource read_lut_source(const Invocation& invocation,
                          std::optional<int> usual_mant = std::nullopt);

}  // namespace axfp::cli
