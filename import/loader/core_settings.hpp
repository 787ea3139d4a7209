#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "design/module_options.hpp"
#include "luts/multiplier.hpp"

namespace axfp {

/// A user's core: Verilog, C, or Verilog with C or a table as its second form.
struct CoreSettings {
  std::optional<ModuleSettings> verilog;
  std::optional<std::filesystem::path> c;
  std::optional<std::string> c_function;
  std::optional<std::filesystem::path> table;
  /// For C alone; with Verilog they are only checked. The shape's own `is_signed` is ignored.
  std::optional<MultiplierShape> widths;
  std::optional<int> mant;
  bool is_signed = false;
  bool is_swapped = false;
  /// The options that ask for it, as they were given.
  Words words;
};

/// Throws InputError.
CoreSettings read_core_settings(const Options& options);

}  // namespace axfp
