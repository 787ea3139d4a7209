#include "sim/verilator/verilator_build.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <boost/dll/shared_library.hpp>
#include <map>
#include <mutex>

#include "design/hardware.hpp"
#include "design/rtl_parameters.hpp"
#include "import/rtl/tool_cache.hpp"
#include "import/rtl/tool_input.hpp"
#include "import/rtl/tool_log.hpp"
#include "sim/verilator/toolchain.hpp"
#include "sim/verilator/verilated_edits.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// A $display in each clock would bury the report.
constexpr const char* limited_printf =
    "-DVL_PRINTF(...)=({static int n;n>100?0:n++<100?fprintf(stderr,__VA_ARGS__):"
    "fputs(\"axfp: the rest of what the design prints is left out\\n\",stderr);})";

const Words common_compiler_flags{"-std=c++17",
                                  "-fPIC",
                                  "-fvisibility=hidden",
                                  "-ffunction-sections",
                                  "-DVL_USER_FATAL",
                                  "-DVL_USER_FINISH",
                                  "-DVL_USER_STOP",
                                  "-DVL_TIME_CONTEXT",
                                  "-w",
                                  limited_printf};

std::string entry_name(const Recipe& recipe) {
  utsname host{};
  ::uname(&host);
  return "designs/" +
         content_hash({host.machine, verilated_edits_version, recipe.rtl.hash(),
                       hash_of(recipe.harness),
                       shell_line(recipe.verilator + recipe.compiler + recipe.linker +
                                  recipe.runtime_flags)}) +
         ".so";
}

Words include_flags(const Toolchain& tools) {
  return {"-I", tools.verilator_include.string(), "-I",
          (tools.verilator_include / "vltstd").string()};
}

/// The run-time library takes longer to compile than a design, so all designs share its objects.
/// axfp's own build leaves the usual ones beside the program, for the tools that it found.
fs::path obtain_runtime_object(const std::string& part, const Words& more_flags,
                               const Context& context) {
  const Toolchain& tools = toolchain();
  const Words flags = common_compiler_flags + more_flags + Words{"-O1"};
  const std::string name = fmt::format(
      "runtime/{}-{}.o", part,
      content_hash({tools.verilator_version, tools.compiler_version, shell_line(flags)}));
  if (const auto shipped = context.find_shipped("lib/axfp/" + name)) return *shipped;
  return Cache{context.cache}.obtain(name, is_complete_elf, [&](const fs::path& scratch) {
    const fs::path source = tools.verilator_include / (part + ".cpp");
    run_tool(tools.compiler,
             flags + include_flags(tools) + Words{"-c", source.string(), "-o", "part.o"}, scratch);
    return scratch / "part.o";
  });
}

void verilate(const Recipe& recipe, const fs::path& scratch) {
  write_sources(tool_files(recipe.rtl), scratch);
  write_sources(recipe.harness, scratch);
  // A Verilator that was built without SystemC wants these for a makefile, which is not used.
  const Words start{"SYSTEMC_INCLUDE=unused", "SYSTEMC_LIBDIR=unused",
                    toolchain().verilator.string()};
  const ProcessResult result = run_process("/usr/bin/env", start + recipe.verilator, scratch);
  if (result.status == 0) return require_read_only_snapshot(scratch / "verilated", recipe.rtl);
  const auto says = [&](std::string_view words) {
    return result.output.find(words) != std::string::npos;
  };
  const bool has_crashed = result.signal != 0 || result.status != 1 || !says("%Error") ||
                           says("Internal Error") || says("internal fault") ||
                           says("threw signal") || says("aborted") || says("Cannot write");
  const std::string text =
      fmt::format("Verilator {} {}:\n{}", has_crashed ? "failed on" : "rejects", recipe.rtl.label(),
                  errors_in(result.output, recipe.rtl));
  if (recipe.is_users && !has_crashed) throw InputError{"{}", text};
  throw ToolError{"{}", text};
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
  all += fmt::format("#include \"{}\"\n", recipe.harness.front().name);
  write_sources({{"all.cpp", all}}, scratch);
  run_tool(
      toolchain().compiler,
      recipe.compiler + recipe.runtime_flags + include_flags(toolchain()) + Words{"-c", "all.cpp"},
      scratch);
}

/// Newer Verilators write FST with a library of their own, which compresses with LZ4.
bool require_lz4_if_used(const fs::path& scratch) {
  const Toolchain& tools = toolchain();
  if (!fs::exists(tools.verilator_include / "fstcpp")) return false;
  write_sources({{"lz4.cpp", "#include <lz4.h>\n"}}, scratch);
  if (run_process(tools.compiler, {"-E", "lz4.cpp"}, scratch).status == 0) return true;
  throw ToolError{
      "{} needs LZ4 to write FST (Debian and Ubuntu: apt install liblz4-dev). A .vcd file needs "
      "nothing more",
      tools.verilator_version};
}

fs::path build(const Recipe& recipe, const Context& context, const fs::path& scratch) {
  const bool needs_lz4 = recipe.runtime.back() == "verilated_fst_c" && require_lz4_if_used(scratch);
  verilate(recipe, scratch);
  settle_vectors_that_feed_themselves(scratch / "verilated");
  if (recipe.runtime.back() == "verilated_cov") use_plain_counters(scratch / "verilated");
  // The design and each part of Verilator's runtime are compiled side by side.
  Words objects(1 + recipe.runtime.size(), "all.o");
  parallel_for(objects.size(), static_cast<int>(objects.size()), [&](std::size_t number) {
    if (number == 0) return compile(recipe, scratch);
    objects[number] =
        obtain_runtime_object(recipe.runtime[number - 1], recipe.runtime_flags, context).string();
  });

  Words linker = recipe.linker;
  if (needs_lz4) linker.emplace_back("-llz4");
  run_tool(toolchain().compiler, Words{"-o", "plugin.so"} + objects + linker, scratch);
  return scratch / "plugin.so";
}

}  // namespace

Recipe basic_recipe(const RtlSnapshot& rtl, const std::string& top, Sources harness) {
  return {rtl,
          std::move(harness),
          Words{"--prefix", "Vunit", "--Mdir", "verilated", "-O3"} + verilator_arguments(rtl, top),
          common_compiler_flags + Words{"-I.", "-Iverilated"},
          {"-shared", "-pthread", "-s", "-Wl,--gc-sections,--no-undefined"},
          {"verilated", "verilated_threads"}};
}

Recipe design_recipe(const Design& design, Sources harness) {
  Recipe recipe = basic_recipe(snapshot_of(design), top_module(design), std::move(harness));
  recipe.is_users = !design.hardware->is_built_in;
  // With this optimisation Verilator 5.006 gets some gate-level netlists wrong.
  if (recipe.is_users || has_verilog_core(design))
    recipe.verilator.emplace_back("-fno-const-bit-op-tree");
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
    // The assertions run, but are no part of the design. Verilator takes this before the sources.
    recipe.harness.push_back(
        {"verilator.vlt", "`verilator_config\ncoverage_off -file \"*/axfp_stage_checks.sv\"\n"});
    recipe.verilator.insert(recipe.verilator.begin(), "verilator.vlt");
    recipe.runtime.emplace_back("verilated_cov");
  } else if (waveform) {
    recipe.verilator = recipe.verilator + Words{fst ? "--trace-fst" : "--trace", "--trace-structs"};
    recipe.runtime.emplace_back(fst ? "verilated_fst_c" : "verilated_vcd_c");
    if (fst) recipe.linker.emplace_back("-lz");
  }
}

fs::path obtain_build(const Recipe& recipe, const std::string& what, const Context& context) {
  const Cache cache{context.cache};
  const auto entry = obtain_for_tools(cache, entry_name(recipe), toolchain_versions(cache),
                                      is_complete_elf, [&](const fs::path& scratch) {
                                        context.notice("building " + what);
                                        return build(recipe, context, scratch);
                                      });
  if (entry) return entry->path;
  std::string cause;
  try {
    toolchain();
  } catch (const ToolError& error) {
    cause = error.what();
  }
  throw ToolError{
      "{} is not in the cache {}, and can't be built: {}. A cache copied from another machine "
      "will do too",
      what, cache.folder().string(), cause};
}

std::string tools_of_build(const Recipe& recipe, const Context& context) {
  const Cache cache{context.cache};
  if (const auto versions = toolchain_versions(cache)) return *versions;
  const auto entry = obtain_for_tools(cache, entry_name(recipe), std::nullopt, is_complete_elf, {});
  return entry ? entry->tools : "";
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
