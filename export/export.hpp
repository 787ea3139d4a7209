#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/design_options.hpp"
#include "sim/plugin_builder.hpp"

namespace axfp {

struct ExportSettings {
  /// Of the top module; by default one that no other design has.
  std::optional<std::string> name;
  Workspace workspace;
  bool area = true;
  /// Every input on a netlist engine, even where that takes long.
  bool exhaustive = false;
  int jobs = 1;
};

/// Checks the very RTL that it is about to write, and writes nothing if that fails: then it throws
/// RtlError. Returns the datasheet.
std::string export_design(const Request& request, const ExportSettings& settings,
                          const std::filesystem::path& folder);

}  // namespace axfp
