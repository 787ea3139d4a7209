#include "sim/plugin_builder.hpp"

#include <fmt/core.h>

#include "sim/verilator_build.hpp"

namespace axfp {

std::filesystem::path obtain_plugin(const Design& design, const Workspace& workspace,
                                    Tracing tracing) {
  const char* kind = tracing == Tracing::none       ? ""
                     : tracing == Tracing::coverage ? ", with coverage"
                                                    : ", with tracing";
  return obtain_plugin(design_recipe(design, workspace, embedded_plugin()), design,
                       describe(design) + kind, workspace, tracing);
}

std::filesystem::path obtain_plugin(Recipe recipe, const Design& design, const std::string& what,
                                    const Workspace& workspace, Tracing tracing) {
  add_tracing(recipe, tracing);
  recipe.verilator = recipe.verilator + Words{"--cc", "--assert"};
  if (tracing != Tracing::coverage) recipe.verilator.emplace_back("-DAXFP_ASSERTIONS");
  recipe.compiler =
      recipe.compiler + Words{tracing == Tracing::none       ? "-O2"
                              : tracing == Tracing::coverage ? "-O1"
                                                             : "-O0",
                              fmt::format("-DAXFP_OPERANDS={}", operand_count(design.unit)),
                              fmt::format("-DAXFP_LANES={}", design.lanes),
                              fmt::format("-DAXFP_WIDTH={}", design.format.width()),
                              fmt::format("-DAXFP_OUT_WIDTH={}", design.out_format.width())};
  recipe.linker.emplace_back("-Wl,--wrap=fopen");
  return obtain_build(recipe, what, workspace);
}

}  // namespace axfp
