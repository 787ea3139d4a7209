#include "sim/verilator/plugin_builder.hpp"

#include <fmt/core.h>

#include "sim/rtl_audit.hpp"
#include "sim/verilator/verilator_build.hpp"
#include "support/embedded.hpp"

namespace axfp {
namespace {

/// A macro that calls PORT(name, width of an operand, operands, first column) for each port.
std::string operand_ports_flag(const Design& design) {
  std::string flag = "-DAXFP_OPERAND_PORTS(PORT)=";
  int column = 0;
  for (const OperandPort& port : design.unit->operand_ports(design)) {
    flag += fmt::format("PORT({},{},{},{})", port.name(), port.type.width(), port.count, column);
    column += port.count;
  }
  return flag;
}

Recipe plugin_recipe(Recipe recipe, const Design& design, Tracing tracing) {
  add_tracing(recipe, tracing);
  recipe.verilator.emplace_back("--cc");
  recipe.compiler =
      recipe.compiler + Words{tracing == Tracing::none       ? "-O2"
                              : tracing == Tracing::coverage ? "-O1"
                                                             : "-O0",
                              operand_ports_flag(design),
                              fmt::format("-DAXFP_COLUMNS={}", operand_columns(design).size()),
                              fmt::format("-DAXFP_LANES={}", design.lanes),
                              fmt::format("-DAXFP_OUT_WIDTH={}", design.out_format.width())};
  recipe.linker.emplace_back("-Wl,--wrap=fopen");
  return recipe;
}

}  // namespace

std::filesystem::path obtain_plugin(const Design& design, const Context& context, Tracing tracing) {
  const bool is_waveform = tracing == Tracing::vcd || tracing == Tracing::fst;
  const char* kind = is_waveform                    ? ", with tracing"
                     : tracing == Tracing::coverage ? ", with coverage"
                                                    : "";
  std::filesystem::path plugin = obtain_plugin(design_recipe(design, embedded_plugin()), design,
                                               describe(design) + kind, context, tracing);
  // A host that gets this cache may have no Yosys either.
  if (!is_waveform) audit_rtl(design, context);
  return plugin;
}

std::string simulator_tools(const Design& design, const Context& context) {
  return tools_of_build(
      plugin_recipe(design_recipe(design, embedded_plugin()), design, Tracing::none), context);
}

std::filesystem::path obtain_plugin(Recipe recipe, const Design& design, const std::string& what,
                                    const Context& context, Tracing tracing) {
  return obtain_build(plugin_recipe(std::move(recipe), design, tracing), what, context);
}

}  // namespace axfp
