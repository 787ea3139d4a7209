#include "sim/verilator_build.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/dll/shared_library.hpp>
#include <future>
#include <map>
#include <mutex>

#include "sim/rtl_parameters.hpp"
#include "sim/toolchain.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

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

std::string key_of(const Recipe& recipe) {
  utsname host{};
  ::uname(&host);
  return content_hash(
      {host.machine, hash_of(recipe.rtl), hash_of(recipe.harness),
       shell_line(recipe.verilator + recipe.compiler + recipe.linker + recipe.runtime_flags)});
}

Words include_flags(const Toolchain& tools) {
  return {"-I", tools.verilator_include.string(), "-I",
          (tools.verilator_include / "vltstd").string()};
}

/// The run-time library takes longer to compile than a design, so all designs share its objects.
fs::path obtain_runtime_object(const Cache& cache, const std::string& part,
                               const Words& more_flags) {
  const Toolchain& tools = toolchain();
  const Words flags = common_compiler_flags + more_flags + Words{"-O1"};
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

void verilate(const Recipe& recipe, const fs::path& scratch) {
  write_sources(recipe.rtl, scratch / "rtl");
  Words arguments = recipe.verilator;
  for (const SourceFile& file : recipe.rtl) {
    if (!is_rtl_header(file)) arguments.push_back("rtl/" + file.name);
  }
  if (recipe.origin.empty()) {
    run_tool(toolchain().verilator, arguments, scratch);
    return;
  }
  const ProcessResult result = run_process(toolchain().verilator, arguments, scratch);
  if (result.status != 0) {
    const std::string folder = (recipe.origin / "").string();
    throw InputError{"Verilator rejects the RTL in {}:\n{}", recipe.origin.string(),
                     boost::replace_all_copy(result.output, " rtl/", ' ' + folder)};
  }
}

/// Verilator 5.006 counts coverage atomically, at four times the cost. An instance has one thread.
void use_plain_counters(const fs::path& folder) {
  for (const fs::directory_entry& entry : fs::directory_iterator{folder}) {
    std::string text = read_file(entry.path(), SIZE_MAX);
    boost::replace_all(text, "std::atomic<uint32_t>", "uint32_t");
    boost::replace_all(text, ".fetch_add(1, std::memory_order_relaxed)", "++");
    write_sources({{entry.path().filename().string(), text}}, folder);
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
  write_sources(recipe.harness, scratch);
  all += fmt::format("#include \"{}\"\n", recipe.harness.front().name);
  write_sources({{"all.cpp", all}}, scratch);
  run_tool(
      toolchain().compiler,
      recipe.compiler + recipe.runtime_flags + include_flags(toolchain()) + Words{"-c", "all.cpp"},
      scratch);
}

fs::path build(const Recipe& recipe, const Cache& cache, const fs::path& scratch) {
  verilate(recipe, scratch);
  if (recipe.runtime.back() == "verilated_cov") use_plain_counters(scratch / "verilated");
  std::vector<std::future<fs::path>> runtime;
  for (const std::string& part : recipe.runtime) {
    runtime.push_back(
        std::async(std::launch::async, obtain_runtime_object, cache, part, recipe.runtime_flags));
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

Recipe basic_recipe(Sources rtl, const std::string& top, Sources harness) {
  return {std::move(rtl),
          std::move(harness),
          {"--prefix", "Vunit", "--Mdir", "verilated", "-O3", "-Wno-fatal", "-Wno-lint",
           "--no-timing", "--timescale-override", "1ns/1ns", "-Irtl", "--top-module", top},
          common_compiler_flags + Words{"-I.", "-Iverilated"},
          {"-shared", "-pthread", "-s", "-Wl,--gc-sections,--no-undefined"},
          {"verilated", "verilated_threads"}};
}

Recipe design_recipe(const Design& design, Sources harness) {
  Recipe recipe = basic_recipe(rtl_of(design), top_module(design), std::move(harness));
  recipe.origin = rtl_origin(design);
  for (const auto& [name, value] : rtl_parameters(design, simulated_tag_bits)) {
    recipe.verilator.push_back(fmt::format("-G{}={}", name, value));
  }
  return recipe;
}

void add_tracing(Recipe& recipe, Tracing tracing) {
  const bool fst = tracing == Tracing::fst;
  const bool waveform = fst || tracing == Tracing::vcd;
  recipe.compiler =
      recipe.compiler + Words{fmt::format("-DVM_TRACE={:d}", waveform),
                              fmt::format("-DVM_TRACE_VCD={:d}", waveform && !fst),
                              fmt::format("-DVM_TRACE_FST={:d}", fst),
                              fmt::format("-DVM_COVERAGE={:d}", tracing == Tracing::coverage)};
  if (tracing == Tracing::coverage) {
    recipe.verilator = recipe.verilator + Words{"--coverage-line", "--coverage-toggle"};
    recipe.runtime.emplace_back("verilated_cov");
  } else if (waveform) {
    recipe.verilator = recipe.verilator + Words{fst ? "--trace-fst" : "--trace", "--trace-structs"};
    recipe.runtime.emplace_back(fst ? "verilated_fst_c" : "verilated_vcd_c");
    if (fst) recipe.linker.emplace_back("-lz");
  }
}

fs::path obtain_build(const Recipe& recipe, const std::string& what, const Context& context) {
  const Cache cache{context.cache};
  const std::string name = fmt::format("designs/{}.so", key_of(recipe));
  return cache.obtain(name, is_complete_elf, [&](const fs::path& scratch) {
    try {
      toolchain();
    } catch (const ToolError& error) {
      throw ToolError{
          "{} is not in the cache {}, and can't be built: {}. A cache copied from another machine "
          "will do too",
          what, cache.folder().string(), error.what()};
    }
    context.notice("building " + what);
    return build(recipe, cache, scratch);
  });
}

const void* load_symbol(const fs::path& library, const char* name) {
  static std::mutex guard;
  static auto& libraries = *new std::map<fs::path, boost::dll::shared_library>;
  const std::lock_guard lock{guard};
  try {
    return &libraries.try_emplace(library, library.string()).first->second.get<const char>(name);
  } catch (const boost::system::system_error& error) {
    throw ToolError{"cannot load {} (delete it to have it rebuilt): {}", library.string(),
                    error.what()};
  }
}

}  // namespace axfp
