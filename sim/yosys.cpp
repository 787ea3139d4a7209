#include "sim/yosys.hpp"

#include <csignal>

#include "luts/rom_image.hpp"
#include "sim/rtl_parameters.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

constexpr const char* missing = "Yosys is not in PATH (Debian and Ubuntu: apt install yosys)";

}  // namespace

Sources yosys_sources(Sources files, std::string_view commands) {
  // Deferring keeps Yosys from elaborating each module with its default parameters first.
  std::string script = "logger -werror \"implicitly declared\"\nread_verilog -sv -defer -I.";
  for (const SourceFile& file : files) {
    if (file.name.ends_with(".sv") || file.name.ends_with(".v")) script += " \"" + file.name + '"';
  }
  files.push_back({"script.ys", fmt::format("{}\n{}", script, commands)});
  return files;
}

Sources yosys_sources(const Design& design, std::string_view commands) {
  return yosys_sources(files_of(design), commands);
}

Sources files_of(const Design& design) {
  Sources files = rtl_of(design);
  if (reads_rom(design)) files.push_back({"table.hex", rom_image(*design.core.table())});
  return files;
}

std::string elaboration_command(const Design& design, int tag_bits) {
  std::string command = "hierarchy -check -top " + top_module(design);
  for (const auto& [name, value] : rtl_parameters(design, tag_bits)) {
    command += fmt::format(" -chparam {} {}", name, value);
  }
  return command + '\n';
}

void require_yosys(const std::string& wanted, const Cache& cache) {
  if (find_program("yosys")) return;
  throw ToolError{
      "{} is not in the cache {}, and can't be made: {}. A cache copied from another machine will "
      "do too",
      wanted, cache.folder().string(), missing};
}

std::string run_yosys(const Sources& sources, const std::filesystem::path& folder,
                      const std::filesystem::path& origin, unsigned max_seconds) {
  const auto yosys = find_program("yosys");
  if (!yosys) throw ToolError{"{}", missing};
  write_sources(sources, folder);
  ProcessResult run = run_process(*yosys, {"-s", "script.ys"}, folder, max_seconds);
  if (run.signal == SIGALRM) run.output += fmt::format("\nIt hangs: it had {} s.", max_seconds);
  if (run.status == 0) return std::move(run.output);
  if (origin.empty()) throw ToolError{"Yosys failed:\n{}", log_tail(run.output)};
  throw InputError{"Yosys rejects the RTL in {}:\n{}", origin.string(), log_tail(run.output)};
}

std::vector<std::string> obtain_from_yosys(const Sources& sources,
                                           const std::vector<std::string>& outputs,
                                           const std::string& what,
                                           const std::filesystem::path& origin,
                                           const Context& context, unsigned max_seconds) {
  // Each text ends with a zero byte, so that a file that was cut short shows.
  std::vector<std::string> texts;
  const auto is_sound = [&](const fs::path& path) {
    texts = split(fs::exists(path) ? read_file(path, max_yosys_bytes) : "", '\0');
    texts.pop_back();
    return texts.size() == outputs.size();
  };
  const Cache cache{context.cache};
  cache.obtain("yosys/" + hash_of(sources), is_sound, [&](const fs::path& scratch) {
    require_yosys(what, cache);
    run_yosys(sources, scratch, origin, max_seconds);
    std::string all;
    texts.clear();
    for (const std::string& name : outputs)
      all += texts.emplace_back(read_file(scratch / name, max_yosys_bytes)) + '\0';
    write_sources({{"all outputs", all}}, scratch);
    return scratch / "all outputs";
  });
  return texts;
}

std::string log_tail(const std::string& log) {
  constexpr std::size_t shown = 600;
  return log.size() <= shown ? log : log.substr(log.find('\n', log.size() - shown) + 1);
}

}  // namespace axfp
