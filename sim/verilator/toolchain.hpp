// Finds Verilator and a C++ compiler, and runs them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "support/cache.hpp"

namespace axfp {

/// The programs that turn RTL into a plug-in.
struct Toolchain {
  std::filesystem::path verilator;
  std::string verilator_version;
  /// Verilator's headers and run-time sources.
  std::filesystem::path verilator_include;
  std::filesystem::path compiler;
  std::string compiler_version;
};

/// Looks in PATH, and at $CXX. Throws ToolError, which names what to install.
const Toolchain& toolchain();

/// Verilator's version and the compiler's, or nothing if one of them is missing.
std::optional<std::string> toolchain_versions(const Cache& cache);

/// Looks only for the C++ compiler, and throws as toolchain() does.
std::filesystem::path find_compiler();

/// Runs a tool in `folder` and returns what it printed. Throws ToolError, with that, if it fails.
std::string run_tool(const std::filesystem::path& tool, const std::vector<std::string>& arguments,
                     const std::filesystem::path& folder = ".");

}  // namespace axfp
