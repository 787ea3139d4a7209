#pragma once

#include <cstdint>
#include <filesystem>

#include "engine/design.hpp"
#include "sim/cache.hpp"

namespace axfp {

/// Where RTL comes from, and where what is built from it goes. Empty paths are the defaults.
struct Workspace {
  std::filesystem::path rtl_dir;
  std::filesystem::path cache;
};

/// Recording slows a simulation, so each kind of record has a build of its own.
enum class Tracing : std::uint8_t { none, vcd, fst, coverage };

/// The shared library that simulates a design. Only a first use needs Verilator or a compiler.
std::filesystem::path obtain_plugin(const Design& design, const Workspace& workspace,
                                    Tracing tracing);

struct Recipe;

/// The same for other RTL with a design's ports.
std::filesystem::path obtain_plugin(Recipe recipe, const Design& design, const std::string& what,
                                    const Workspace& workspace, Tracing tracing);

}  // namespace axfp
