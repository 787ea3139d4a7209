#include "import/rtl/tool_input.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp {
namespace {

Words source_arguments(const RtlSnapshot& rtl) {
  Words words{fmt::format("-I{}", tool_folder.substr(0, tool_folder.size() - 1))};
  for (const RtlFile& file : rtl.files()) {
    if (file.kind == RtlFile::Kind::source) words.push_back(std::string{tool_folder} + file.name);
  }
  return words;
}

}  // namespace

Sources tool_files(const RtlSnapshot& rtl, const Reading& reading) {
  Sources files;
  for (const RtlFile& file : rtl.files()) {
    const auto edits = file.edits.find(reading);
    files.push_back(
        {std::string{tool_folder} + file.name,
         edits == file.edits.end() ? file.text : frontend::edited_text(file.text, edits->second)});
  }
  return files;
}

Words verilator_arguments(const RtlSnapshot& rtl, const std::string& top) {
  return Words{"--top-module", top, "--assert", "-DAXFP_ASSERTIONS", "--x-assign", "unique",
               "--x-initial", "unique", "--no-timing", "--timescale-override", "1ns/1ns",
               "-Wno-fatal", "-Wno-lint", "-Wno-style", "-Werror-USERERROR", "-Werror-USERFATAL",
               // Pipelines often assign stage 0 of an array at once, and the others on a clock.
               "-Wno-BLKANDNBLK",
               // An array can't be filled with <= in a loop that is not unrolled.
               "--unroll-count", "1024"} +
         source_arguments(rtl);
}

void require_read_only_snapshot(const fs::path& output_folder, const RtlSnapshot& rtl) {
  // Lines such as: S  SIZE  INODE  TIMES...  "PATH", where newer versions quote a hash too.
  for (const fs::directory_entry& entry : fs::directory_iterator{output_folder}) {
    if (!entry.path().string().ends_with("__verFiles.dat")) continue;
    for (const std::string& line : split(read_file(entry.path(), max_rtl_file_bytes), '\n')) {
      if (!line.starts_with("S ")) continue;
      const std::size_t first = line.rfind('"', line.rfind('"') - 1) + 1;
      const fs::path path = line.substr(first, line.rfind('"') - first);
      const bool is_verilators = path.filename().string().starts_with("verilat");
      const bool is_ours = std::ranges::any_of(rtl.files(), [&](const RtlFile& file) {
        return path.lexically_normal() == std::string{tool_folder} + file.name;
      });
      if (!is_ours && !is_verilators) {
        throw InputError{"{} reads {} in a way that axfp can't follow: use a plain `include",
                         rtl.label(), path.string()};
      }
    }
    return;
  }
  throw ToolError{"Verilator left no list of the files that it read"};
}

std::string yosys_read_command(const RtlSnapshot& rtl, const std::string& top,
                               const Reading& reading, const Words& options) {
  Words words = options;
  for (const std::string& macro : reading.macros()) {
    if (macro != "SYNTHESIS" && macro != "__slang__") words.push_back("-D " + macro);
  }
  words.emplace_back(reading.tool == Reading::Tool::simulation
                         ? "--no-synthesis-define --no-default-translate-off-format"
                         : "--ignore-assertions");
  // read_slang's own way of lowering processes would fold some X away.
  return fmt::format(
      "read_slang --top {} {} -j 1 --single-unit --compat vcs --ignore-timing "
      "--unroll-limit 1000000 --max-constexpr-steps 100000000 --no-proc "
      "-Wno-duplicate-definition -Wport-width-expand -Wport-width-trunc -Wconstant-conversion {}\n",
      top, fmt::join(words, " "), fmt::join(source_arguments(rtl), " "));
}

std::string yosys_lowering_commands(const RtlSnapshot& rtl) {
  // read_slang flattens all but the modules that have an inout, as a cell's power pins are.
  const bool has_inout = std::ranges::any_of(rtl.files(), [](const RtlFile& file) {
    return file.text.find("inout") != std::string::npos;
  });
  return fmt::format(
      "proc_clean\nproc_rmdead\nproc_prune\nproc_init\nproc_rom\nproc_mux\nproc_clean\n{}",
      has_inout ? "flatten\n" : "");
}

std::string verilog_name(const std::string& name) { return '\\' + name + ' '; }

}  // namespace axfp
