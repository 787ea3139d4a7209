#include "sim/verilator/toolchain.hpp"

#include "import/rtl/tool_cache.hpp"
#include "support/error.hpp"
#include "support/process.hpp"

namespace axfp {
namespace {

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

/// Perl may warn about the locale before Verilator's wrapper gives its answer.
std::string last_line(std::string text) {
  if (text.ends_with('\n')) text.pop_back();
  return text.substr(text.rfind('\n') + 1);
}

Toolchain find_toolchain() {
  const auto verilator = find_program("verilator");
  if (!verilator) {
    throw ToolError{"Verilator is not in PATH (Debian and Ubuntu: apt install verilator)"};
  }
  const std::filesystem::path root =
      last_line(run_tool(*verilator, {"--getenv", "VERILATOR_ROOT"}));
  const std::filesystem::path compiler = find_compiler();
  return {*verilator, last_line(run_tool(*verilator, {"--version"})), root / "include", compiler,
          first_line(run_tool(compiler, {"--version"}))};
}

}  // namespace

std::filesystem::path find_compiler() {
  for (const std::string& name :
       {environment_variable("CXX").value_or("g++"), std::string{"c++"}}) {
    if (const auto found = find_program(name)) return *found;
  }
  throw ToolError{"no C++ compiler is in PATH (Debian and Ubuntu: apt install g++)"};
}

const Toolchain& toolchain() {
  static const Toolchain found = find_toolchain();
  return found;
}

std::optional<std::string> toolchain_versions(const Cache& cache) {
  const auto verilator = find_program("verilator");
  if (!verilator) return std::nullopt;
  try {
    // The program in PATH is a script that starts the one under this root.
    const std::string root = environment_variable("VERILATOR_ROOT").value_or("");
    const auto ask = [] { return toolchain().verilator_version; };
    const std::string version =
        root.empty() ? remembered_answer(cache, *verilator, "--version", ask) : ask();
    return version + "; " + remembered_answer(cache, find_compiler(), "--version", [] {
             return toolchain().compiler_version;
           });
  } catch (const ToolError&) {
    return std::nullopt;
  }
}

std::string run_tool(const std::filesystem::path& tool, const std::vector<std::string>& arguments,
                     const std::filesystem::path& folder) {
  ProcessResult result = run_process(tool, arguments, folder);
  if (result.status != 0) {
    throw ToolError{"{} failed with status {}:\n{}", tool.string(), result.status, result.output};
  }
  return std::move(result.output);
}

}  // namespace axfp
