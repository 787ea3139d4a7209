#include "sim/plugin_builder.hpp"

#include <fmt/core.h>

#include "sim/verilator_build.hpp"

namespace axfp {

std::filesystem::path obtain_plugin(const Design& design, const Workspace& workspace,
                                    Tracing tracing) {
  Recipe recipe = design_recipe(design, workspace, embedded_plugin());
  recipe.verilator = recipe.verilator + Words{"--cc", "--assert"};
  recipe.compiler =
      recipe.compiler + Words{tracing == Tracing::none ? "-O2" : "-O0",
                              fmt::format("-DVM_TRACE={:d}", tracing != Tracing::none),
                              fmt::format("-DVM_TRACE_VCD={:d}", tracing == Tracing::vcd),
                              fmt::format("-DVM_TRACE_FST={:d}", tracing == Tracing::fst)};
  recipe.linker.emplace_back("-Wl,--wrap=fopen");
  if (tracing == Tracing::none) return obtain_build(recipe, describe(design), workspace);

  const bool fst = tracing == Tracing::fst;
  recipe.verilator = recipe.verilator + Words{fst ? "--trace-fst" : "--trace", "--trace-structs"};
  recipe.runtime.emplace_back(fst ? "verilated_fst_c" : "verilated_vcd_c");
  if (fst) recipe.linker.emplace_back("-lz");
  return obtain_build(recipe, describe(design) + ", with tracing", workspace);
}

}  // namespace axfp
