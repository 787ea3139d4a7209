#include "sim/yosys.hpp"

#include <algorithm>

#include "luts/rom_image.hpp"
#include "sim/rtl_parameters.hpp"
#include "support/error.hpp"
#include "support/process.hpp"

namespace axfp {
namespace {

constexpr const char* missing = "Yosys is not in PATH (Debian and Ubuntu: apt install yosys)";

}  // namespace

Sources yosys_sources(const Design& design, const Workspace& workspace, std::string_view commands,
                      const Sources& more_rtl) {
  Sources sources = rtl_of(design, workspace.rtl_dir);
  sources.insert(sources.end(), more_rtl.begin(), more_rtl.end());
  // Deferring keeps Yosys from elaborating each module with its default parameters first.
  std::string script = "logger -werror \"implicitly declared\"\nread_verilog -sv -defer -I.";
  for (const SourceFile& file : sources) {
    if (!is_rtl_header(file)) script += " \"" + file.name + '"';
  }
  sources.push_back({"script.ys", fmt::format("{}\n{}", script, commands)});
  if (const Table* table = design.core.table()) sources.push_back({"table.hex", rom_image(*table)});
  return sources;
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
                      const Workspace& workspace) {
  const auto yosys = find_program("yosys");
  if (!yosys) throw ToolError{"{}", missing};
  write_sources(sources, folder);
  ProcessResult run = run_process(*yosys, {"-s", "script.ys"}, folder);
  if (run.status == 0) return std::move(run.output);
  if (workspace.rtl_dir.empty()) throw ToolError{"Yosys failed:\n{}", log_tail(run.output)};
  throw InputError{"Yosys rejects the RTL in {}:\n{}", workspace.rtl_dir.string(),
                   log_tail(run.output)};
}

std::string log_tail(const std::string& log) {
  constexpr std::size_t shown = 600;
  return log.size() <= shown ? log : log.substr(log.find('\n', log.size() - shown) + 1);
}

}  // namespace axfp
