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
  /// Of the datasheet's error figures.
  Mode mode;
  /// A new or empty one, unless `overwrites`.
  std::filesystem::path folder;
  bool overwrites = false;
  /// Of the top module; by default one that no other design has.
  std::optional<std::string> name;
  bool area = true;
  /// Every input on a netlist engine, even where that takes long.
  bool exhaustive = false;
};

struct ExportResult {
  std::string name;
  /// From the folder.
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
