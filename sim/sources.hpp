#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/design.hpp"

namespace axfp {

struct SourceFile {
  /// A relative path.
  std::string name;
  std::string text;
};

using Sources = std::vector<SourceFile>;

/// rtl/ and the plug-in's sources are compiled into the program, so that it runs from anywhere.
const Sources& embedded_rtl();
const Sources& embedded_plugin();
const Sources& embedded_side_by_side();
const Sources& embedded_tabulator();
const Sources& embedded_export_templates();
const Sources& embedded_netlist_cells();
/// The sweep report's page, and then its scripts.
const Sources& embedded_report();

/// The Verilog and SystemVerilog files in a folder, or the embedded ones if the path is empty.
/// A user's core takes the place of axfp_user_core.sv. Packages come first, and the rest by name.
Sources rtl_of(const Design& design, const std::filesystem::path& folder);

/// Whether this is for `include only.
bool is_rtl_header(const SourceFile& file);

std::string hash_of(const Sources& sources);

void write_sources(const Sources& sources, const std::filesystem::path& folder);

}  // namespace axfp
