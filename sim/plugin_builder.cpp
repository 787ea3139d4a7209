#include "sim/plugin_builder.hpp"

#include <fmt/core.h>

#include "sim/verilator_build.hpp"

namespace axfp {
namespace {

/// A macro that calls PORT(name, width of an operand, operands, first column) for each port.
std::string operand_ports_flag(const Design& design) {
  std::string flag = "-DAXFP_OPERAND_PORTS(PORT)=";
  int column = 0;
  for (const OperandPort& port : design.unit->operand_ports(design)) {
    flag += fmt::format("PORT({},{},{},{})", port.name(), port.format.width(), port.count, column);
    column += port.count;
  }
  return flag;
}

}  // namespace

std::filesystem::path obtain_plugin(const Design& design, const Context& context, Tracing tracing) {
  const char* kind = tracing == Tracing::none       ? ""
                     : tracing == Tracing::coverage ? ", with coverage"
                                                    : ", with tracing";
  return obtain_plugin(design_recipe(design, embedded_plugin()), design, describe(design) + kind,
                       context, tracing);
}

std::filesystem::path obtain_plugin(Recipe recipe, const Design& design, const std::string& what,
                                    const Context& context, Tracing tracing) {
  add_tracing(recipe, tracing);
  recipe.verilator = recipe.verilator + Words{"--cc", "--assert"};
  if (tracing != Tracing::coverage) recipe.verilator.emplace_back("-DAXFP_ASSERTIONS");
  recipe.compiler =
      recipe.compiler + Words{tracing == Tracing::none       ? "-O2"
                              : tracing == Tracing::coverage ? "-O1"
                                                             : "-O0",
                              operand_ports_flag(design),
                              fmt::format("-DAXFP_COLUMNS={}", operand_columns(design).size()),
                              fmt::format("-DAXFP_LANES={}", design.lanes),

                              fmt::format("-DAXFP_OUT_WIDTH={}", design.out_format.width())};
  recipe.linker.emplace_back("-Wl,--wrap=fopen");
  return obtain_build(recipe, what, context);
}

}  // namespace axfp
