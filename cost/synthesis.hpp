#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "design/design.hpp"
#include "frontend/yosys_tool.hpp"
#include "sim/plugin_builder.hpp"

namespace axfp {

struct CostSettings {
  /// The text of a Liberty file, or empty for generic gates.
  std::string liberty;
};

struct Cost {
  double area = 0;
  double delay = 0;
  /// "transistors" and "gates", or the library's own unit of area and "ps".
  std::string area_unit;
  std::string delay_unit;
  /// Figures compare only within one version.
  std::string yosys_version;
};

/// The text of a Liberty file. Throws InputError for anything else.
std::string read_liberty(const std::filesystem::path& path);

/// Synthesises a design into generic CMOS gates, or into the cells of `liberty` if that is not
/// empty. Returns nothing if the cache lacks the answer and there is no Yosys.
std::optional<Cost> obtain_cost(const Design& design, const Context& context,
                                const std::string& liberty);

/// The same for a job's top module. The script is added here.
std::optional<Cost> obtain_cost(YosysJob job, bool has_registers, const Context& context,
                                const std::string& liberty);

}  // namespace axfp
