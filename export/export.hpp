// Exports one verified unit as a folder that needs nothing else: its RTL under a fixed top module,
// a testbench, a DPI-C model and a datasheet.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/cost/synthesis.hpp"
#include "design/design.hpp"
#include "support/context.hpp"

namespace axfp {

struct ExportSettings {
  Design design;
  /// The mode of the datasheet's error figures.
  Mode mode;
  /// It must be new or empty, unless `overwrites` is set.
  std::filesystem::path folder;
  bool overwrites = false;
  /// The top module's name. By default it is one that no other design has.
  std::optional<std::string> name;
  bool area = true;
  /// Check every input on a netlist engine, even where that takes long.
  bool exhaustive = false;
};

struct ExportResult {
  std::string name;
  /// Relative to the folder.
  std::vector<std::filesystem::path> files;
  ErrorTally error;
  std::optional<Cost> cost;
  /// In Markdown.
  std::string datasheet;
};

/// Checks the very RTL that it is about to write, and writes nothing if that fails: then it throws
/// RtlError.
ExportResult export_design(const ExportSettings& settings, const Context& context);

}  // namespace axfp
