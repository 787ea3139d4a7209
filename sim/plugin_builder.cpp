#include "sim/plugin_builder.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <future>

#include "sim/rtl_parameters.hpp"
#include "sim/sources.hpp"
#include "sim/toolchain.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Everything that decides a plug-in's bytes but the tools' versions, which a machine that only
/// runs a copied cache can't know. It holds no path outside the scratch folder.
struct Recipe {
  Sources rtl;
  Words verilator;
  Words compiler;
  Words linker;
  /// The parts of Verilator's run-time library that it needs.
  Words runtime;
};

const Words common_compiler_flags{"-std=c++17",
                                  "-fPIC",
                                  "-fvisibility=hidden",
                                  "-ffunction-sections",
                                  "-DVL_USER_FATAL",
                                  "-DVL_USER_FINISH",
                                  "-DVL_USER_STOP",
                                  "-DVL_TIME_CONTEXT",
                                  "-w",
                                  "-DVL_PRINTF(...)=fprintf(stderr,__VA_ARGS__)"};

Recipe recipe_for(const Design& design, const Workspace& workspace, Tracing tracing) {
  Recipe recipe;
  recipe.rtl = load_rtl(workspace.rtl_dir);
  recipe.verilator = {"--cc",
                      "--prefix",
                      "Vunit",
                      "--Mdir",
                      "verilated",
                      "-O3",
                      "--assert",
                      "-Wno-fatal",
                      "-Wno-lint",
                      "--no-timing",
                      "--timescale-override",
                      "1ns/1ns",
                      "-Irtl",
                      "--top-module",
                      top_module(design.unit),
                      fmt::format("-GTagBits={}", simulated_tag_bits)};
  for (const auto& [name, value] : rtl_parameters(design)) {
    recipe.verilator.push_back(fmt::format("-G{}={}", name, value));
  }
  for (const SourceFile& file : recipe.rtl) {
    if (!is_rtl_header(file)) recipe.verilator.push_back("rtl/" + file.name);
  }

  recipe.compiler =
      common_compiler_flags + Words{tracing == Tracing::none ? "-O2" : "-O0",
                                    "-I.",
                                    "-Iverilated",
                                    fmt::format("-DAXFP_OPERANDS={}", operand_count(design.unit)),
                                    fmt::format("-DVM_TRACE={:d}", tracing != Tracing::none),
                                    fmt::format("-DVM_TRACE_VCD={:d}", tracing == Tracing::vcd),
                                    fmt::format("-DVM_TRACE_FST={:d}", tracing == Tracing::fst)};
  recipe.linker = {"-shared", "-pthread", "-s", "-Wl,--gc-sections,--no-undefined,--wrap=fopen"};
  recipe.runtime = {"verilated", "verilated_threads"};

  if (tracing != Tracing::none) {
    const bool fst = tracing == Tracing::fst;
    recipe.verilator = recipe.verilator + Words{fst ? "--trace-fst" : "--trace", "--trace-structs"};
    recipe.runtime.emplace_back(fst ? "verilated_fst_c" : "verilated_vcd_c");
    if (fst) recipe.linker.emplace_back("-lz");
  }
  return recipe;
}

std::string key_of(const Recipe& recipe) {
  utsname host{};
  ::uname(&host);
  return content_hash({host.machine, hash_of(recipe.rtl), hash_of(embedded_plugin()),
                       shell_line(recipe.verilator + recipe.compiler + recipe.linker)});
}

Words include_flags(const Toolchain& tools) {
  return {"-I", tools.verilator_include.string(), "-I",
          (tools.verilator_include / "vltstd").string()};
}

/// The run-time library takes longer to compile than a design, so all designs share its objects.
fs::path obtain_runtime_object(const Cache& cache, const std::string& part) {
  const Toolchain& tools = toolchain();
  const Words flags = common_compiler_flags + Words{"-O1"};
  const std::string key =
      content_hash({tools.verilator_version, tools.compiler_version, shell_line(flags)});
  return cache.obtain(
      fmt::format("runtime/{}-{}.o", part, key), is_complete_elf, [&](const fs::path& scratch) {
        const fs::path source = tools.verilator_include / (part + ".cpp");
        run_tool(tools.compiler,
                 flags + include_flags(tools) + Words{"-c", source.string(), "-o", "part.o"},
                 scratch);
        return scratch / "part.o";
      });
}

void verilate(const Recipe& recipe, const Workspace& workspace, const fs::path& scratch) {
  write_sources(recipe.rtl, scratch / "rtl");
  if (workspace.rtl_dir.empty()) {
    run_tool(toolchain().verilator, recipe.verilator, scratch);
    return;
  }
  const ProcessResult result = run_process(toolchain().verilator, recipe.verilator, scratch);
  if (result.status != 0) {
    const std::string folder = (workspace.rtl_dir / "").string();
    throw InputError{"Verilator rejects the RTL in {}:\n{}", workspace.rtl_dir.string(),
                     boost::replace_all_copy(result.output, " rtl/", ' ' + folder)};
  }
}

/// One translation unit, since parsing Verilator's headers costs more than a file of a design.
void compile(const Recipe& recipe, const fs::path& scratch) {
  Words lines;
  for (const fs::directory_entry& entry : fs::directory_iterator{scratch / "verilated"}) {
    if (entry.path().extension() != ".cpp") continue;
    lines.push_back(fmt::format("#include \"{}\"\n", entry.path().filename().string()));
  }
  std::sort(lines.begin(), lines.end());
  std::string all;
  for (const std::string& line : lines) all += line;
  write_sources(embedded_plugin(), scratch);
  write_sources({{"all.cpp", all + "#include \"plugin.cpp\"\n"}}, scratch);
  run_tool(toolchain().compiler,
           recipe.compiler + include_flags(toolchain()) + Words{"-c", "all.cpp"}, scratch);
}

fs::path build(const Recipe& recipe, const Workspace& workspace, const Cache& cache,
               const fs::path& scratch) {
  verilate(recipe, workspace, scratch);
  std::vector<std::future<fs::path>> runtime;
  for (const std::string& part : recipe.runtime) {
    runtime.push_back(std::async(std::launch::async, obtain_runtime_object, cache, part));
  }
  compile(recipe, scratch);

  Words objects{"-o", "plugin.so", "all.o"};
  for (std::future<fs::path>& object : runtime) objects.push_back(object.get().string());
  Words linker = recipe.linker;
  // Newer Verilators write FST with a library of their own, which compresses with LZ4.
  if (recipe.runtime.back() == "verilated_fst_c" &&
      fs::exists(toolchain().verilator_include / "fstcpp")) {
    linker.emplace_back("-llz4");
  }
  run_tool(toolchain().compiler, objects + linker, scratch);
  return scratch / "plugin.so";
}

}  // namespace

fs::path obtain_plugin(const Design& design, const Workspace& workspace, Tracing tracing) {
  const Recipe recipe = recipe_for(design, workspace, tracing);
  const Cache cache{workspace.cache};
  const std::string name = fmt::format("designs/{}-{}.so", to_string(design.unit), key_of(recipe));
  return cache.obtain(name, is_complete_elf, [&](const fs::path& scratch) {
    const std::string what = describe(design) + (tracing == Tracing::none ? "" : ", with tracing");
    try {
      toolchain();
    } catch (const ToolError& error) {
      throw ToolError{
          "{} is not in the cache {}, and can't be built: {}. A cache copied from another machine "
          "will do too",
          what, cache.folder().string(), error.what()};
    }
    notice("building " + what);
    return build(recipe, workspace, cache, scratch);
  });
}

}  // namespace axfp
