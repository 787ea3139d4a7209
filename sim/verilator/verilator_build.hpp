// From RTL and a C++ harness to a shared library in the cache. The design's class is always Vunit.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "design/hardware.hpp"
#include "sim/verilator/plugin_builder.hpp"
#include "support/text.hpp"

namespace axfp {

/// Everything that decides a build's bytes but the tools' versions. It holds no path outside the
/// scratch folder.
struct Recipe {
  RtlSnapshot rtl;
  /// The first is compiled; it must define Verilator's vl_fatal, vl_stop and vl_finish.
  Sources harness;
  Words verilator;
  Words compiler;
  Words linker;
  /// The parts of Verilator's run-time library that it needs, and what they and it must agree on.
  Words runtime;
  Words runtime_flags;
  /// Whether a fault in the RTL is the user's.
  bool is_users = false;
};

/// The caller adds --cc or --sc, and a level of optimisation for the compiler.
Recipe basic_recipe(const RtlSnapshot& rtl, const std::string& top, Sources harness);
Recipe design_recipe(const Design& design, Sources harness);

void add_tracing(Recipe& recipe, Tracing tracing);

/// Only a first use needs Verilator or a compiler. `what` is for messages.
std::filesystem::path obtain_build(const Recipe& recipe, const std::string& what,
                                   const Context& context);

/// The versions of the tools whose build obtain_build() gives. Empty if it can give none.
std::string tools_of_build(const Recipe& recipe, const Context& context);

/// Verilator's run-time library keeps state for each thread, so a build is never unloaded.
const void* load_symbol(const std::filesystem::path& library, const char* name);

}  // namespace axfp
