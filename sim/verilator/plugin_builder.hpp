// Builds a design's plug-in, the shared library that holds its Verilated RTL, or finds it in the
// cache.
#pragma once

#include <cstdint>
#include <filesystem>

#include "design/design.hpp"
#include "support/cache.hpp"

namespace axfp {

/// Recording slows a simulation, so each kind of record has a build of its own.
enum class Tracing : std::uint8_t { none, vcd, fst, coverage };

/// The shared library that simulates a design. Only a first use needs Verilator or a compiler.

std::filesystem::path obtain_plugin(const Design& design, const Context& context, Tracing tracing);

/// The versions of the tools that build, or built, that library. Empty if there are no tools and no
/// build.
std::string simulator_tools(const Design& design, const Context& context);

struct Recipe;

/// The plug-in of any other RTL that has a design's ports.
std::filesystem::path obtain_plugin(Recipe recipe, const Design& design, const std::string& what,
                                    const Context& context, Tracing tracing);

}  // namespace axfp
