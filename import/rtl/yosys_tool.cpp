#include "import/rtl/yosys_tool.hpp"

#include <unistd.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <csignal>
#include <cstdio>
#include <map>
#include <mutex>
#include <utility>

#include "import/rtl/open_loops.hpp"
#include "import/rtl/syntax.hpp"
#include "import/rtl/tool_cache.hpp"
#include "import/rtl/tool_input.hpp"
#include "import/rtl/tool_log.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace axfp {
namespace {

constexpr std::size_t max_result_bytes = std::size_t{1} << 30;
constexpr std::string_view option_in_log = "read_slang needs";
constexpr std::pair oldest_with_slang{0, 69};

std::optional<YosysTool> ask_version(const fs::path& program, const Context& context) {
  std::string output;
  try {
    output = remembered_answer(Cache{context.cache}, program, "-V", [&] {
      const ProcessResult run = run_process(program, {"-V"});
      if (run.status != 0) throw ToolError{"{}", run.output};
      return run.output;
    });
  } catch (const ToolError&) {
    // The interpreter that Yosys was installed for may have been removed.
    return std::nullopt;
  }
  std::pair number{0, 0};
  if (std::sscanf(output.c_str(), "Yosys %d.%d", &number.first, &number.second) != 2 ||
      number < oldest_with_slang) {
    return std::nullopt;
  }
  return YosysTool{program, output.substr(0, output.find_first_of(" \n", sizeof "Yosys"))};
}

Words yosys_candidates(const Context& context) {
  if (const auto chosen = environment_variable("AXFP_YOSYS")) return {*chosen};
  Words places = installed_beside_yosys("yosys", context) + Words{"yosys"};
  if (const auto of_pip = context.find_shipped("share/axfp/pip/yosys");
      of_pip && python_with_tools())
    places.insert(places.begin(), *of_pip);
  return places;
}

/// Whether Yosys stopped at something in its input, and not at a fault of its own or of the host.
bool is_rejection(const ProcessResult& run) {
  const auto says = [&](std::string_view words) {
    return run.output.find(words) != run.output.npos;
  };
  return run.status == 1 && says("ERROR: ") && !says("ERROR: Assert `") && !says("bad_alloc") &&
         !says("MemoryError") && !says(" for writing") && !says("No space left");
}

bool is_users(const RtlSnapshot& rtl) {
  return std::ranges::any_of(rtl.files(), [](const RtlFile& file) { return !file.origin.empty(); });
}

/// The further options of read_slang that a job needs, by its log.
Words options_after(std::string_view log, const YosysJob& job, const Context& context) {
  // A memory's address has no sign, so an array with a negative bound must not become one.
  static const boost::regex negative_memory{R"(^  memory [\w ]*offset -)"};
  const std::string no_memories = "--no-implicit-memories";
  if (job.rtl && std::ranges::count(job.read_options, no_memories) == 0 &&
      boost::regex_search(log.begin(), log.end(), negative_memory))
    return {no_memories};
  return loop_options_after(log, job, context);
}

Words run_in(const fs::path& scratch, const YosysTool& yosys, const YosysJob& job,
             const Context& context) {
  write_sources(yosys_job_files(job), scratch);
  const ProcessResult run =
      run_process(yosys.program, {"-s", "script.ys"}, scratch, job.max_seconds);
  if (const Words more = options_after(run.output, job, context); !more.empty()) {
    YosysJob again = job;
    again.read_options = job.read_options + more;
    return run_in(scratch, yosys, again, context);
  }
  if (run.signal == SIGSEGV && job.rtl && is_users(*job.rtl)) {
    frontend::Slang slang{context};
    refuse_recursion(*job.rtl, slang);
  }
  if (run.signal == SIGALRM) {
    throw ToolError{"Yosys did not finish {} in {} s", job.what, job.max_seconds};
  }
  if (run.signal != 0) throw ToolError{"Yosys was killed by signal {} on {}", run.signal, job.what};
  if (run.status != 0 && !is_rejection(run)) {
    throw ToolError{"Yosys crashed on {}, with status {}:\n{}", job.what, run.status,
                    errors_in(run.output, {})};
  }
  if (run.status != 0 && job.rtl) {
    const bool lacks_module = run.output.find("unknown module") != run.output.npos;
    throw InputError{"Yosys rejects {}:\n{}{}", job.rtl->label(), errors_in(run.output, *job.rtl),
                     lacks_module ? "\nGive a missing module's file with --source, or a mapped "
                                    "netlist's cells with --liberty"
                                  : ""};
  }
  if (run.status != 0 && !job.origin.empty()) {
    throw InputError{"Yosys rejects {}:\n{}", job.origin.string(), errors_in(run.output, {})};
  }
  if (run.status != 0) {
    throw ToolError{"Yosys failed on {}:\n{}", job.what, errors_in(run.output, {})};
  }
  Words texts;
  for (const std::string& name : job.outputs) {
    if (!fs::exists(scratch / name)) throw ToolError{"Yosys wrote no {} for {}", name, job.what};
    texts.push_back(read_file(scratch / name, max_result_bytes));
  }
  texts.push_back(run.output);
  return texts;
}

}  // namespace

Words installed_beside_yosys(const std::string& name, const Context& context) {
  const std::string tail = fmt::format("axfp/yosys-{}/{}", pinned_yosys, name);
  Words places;
  if (const auto shipped = context.find_shipped("lib/" + tail)) places.push_back(*shipped);
  if (const auto data = environment_variable("XDG_DATA_HOME")) {
    places.push_back(*data + '/' + tail);
  } else if (const auto home = environment_variable("HOME")) {
    places.push_back(*home + "/.local/share/" + tail);
  }
  return places;
}

std::optional<std::string> python_with_tools() { return environment_variable("AXFP_PYTHON"); }

std::string install_command(const Context& context) {
  const bool is_in_package = fs::exists(context.program.parent_path().parent_path() / "py.typed");
  if (is_in_package) return "pip install 'axfp[rtl]'";
  const auto script = context.find_shipped("share/axfp/install-yosys");
  return script ? shell_line({*script}) : "scripts/install-yosys";
}

std::optional<YosysTool> find_yosys(const Context& context) {
  static std::mutex guard;
  static std::map<fs::path, std::optional<YosysTool>> asked;
  const std::lock_guard lock{guard};
  for (const std::string& name : yosys_candidates(context)) {
    const auto program = find_program(name);
    if (!program) continue;
    if (!asked.contains(*program)) asked[*program] = ask_version(*program, context);
    if (asked[*program]) return asked[*program];
  }
  return std::nullopt;
}

YosysTool require_yosys(const std::string& wanted, const Context& context) {
  if (auto yosys = find_yosys(context)) return *yosys;
  throw ToolError{
      "{} is not in the cache {}, and {}. A cache copied from another machine will do too", wanted,
      Cache{context.cache}.folder().string(), how_to_get_yosys(context)};
}

std::string how_to_get_yosys(const Context& context) {
  const std::string command = install_command(context);
  const std::string needed =
      fmt::format("Yosys {}.{} or later", oldest_with_slang.first, oldest_with_slang.second);
  if (const auto chosen = environment_variable("AXFP_YOSYS")) {
    return fmt::format("AXFP_YOSYS is '{}', which is no working {}: unset it, and run {}", *chosen,
                       needed, command);
  }
  return fmt::format("there is no {}: install it by running {}", needed, command);
}

Sources yosys_job_files(const YosysJob& job) {
  Sources files = job.files;
  std::string script = job.script;
  if (job.rtl) {
    for (SourceFile& file : tool_files(*job.rtl, job.reading)) files.push_back(std::move(file));
    Words options = job.read_options + first_loop_options(job);
    for (const std::string& parameter : job.parameters) options.push_back("-G" + parameter);
    if (job.dumps_syntax) options.emplace_back("--dump-ast");
    if (!job.keeps_processes) script.insert(0, yosys_lowering_commands(*job.rtl));
    script.insert(0, loop_commands(job));
    // These two lines are for options_after() and with_read_options().
    if (is_users(*job.rtl)) script.insert(0, "dump m:*\n");
    for (const std::string& option : job.read_options)
      script.insert(0, fmt::format("log {} {}\n", option_in_log, option));
    script.insert(0, yosys_read_command(*job.rtl, job.top, job.reading, options));
  }
  files.push_back({"script.ys", script});
  return files;
}

YosysResult run_yosys_job(const YosysJob& job, const Context& context) {
  const std::string name =
      "yosys/" + content_hash({hash_of(yosys_job_files(job)), shell_line(job.outputs)});
  auto [texts, version] = obtain_yosys_texts(name, context, [&](const fs::path& scratch) {
    const YosysTool yosys = require_yosys(job.what, context);
    if (job.is_slow) context.notice("making " + job.what);
    return run_in(scratch, yosys, job, context);
  });
  std::string log = std::move(texts.back());
  texts.pop_back();
  return {std::move(texts), std::move(log), std::move(version)};
}

YosysJob with_read_options(YosysJob job, const Context& context) {
  if (!job.rtl || !is_users(*job.rtl)) return job;
  const std::string log = run_yosys_job(job, context).log;
  job.read_options.clear();
  for (const std::string& line : split(log, '\n')) {
    if (line.starts_with(option_in_log))
      job.read_options.push_back(line.substr(option_in_log.size() + 1));
  }
  return job;
}

YosysTexts obtain_yosys_texts(const std::string& name, const Context& context,
                              const std::function<Words(const fs::path&)>& make) {
  const std::optional<YosysTool> yosys = find_yosys(context);
  const Cache cache{context.cache};
  auto entry = obtain_texts_for_tools(cache, name,
                                      yosys ? std::optional{yosys->version} : std::nullopt, make);
  if (entry) return {std::move(entry->texts), entry->tools};
  // Without Yosys, `make` can still work from other entries, and what it finds is worth keeping.
  if (::access(cache.folder().c_str(), W_OK) != 0) return {make(ScratchFolder{}.path()), ""};
  return {obtain_texts_for_tools(cache, name, "", make).value().texts, ""};
}

}  // namespace axfp
