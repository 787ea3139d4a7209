#include "export/export.hpp"

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp::cli {
namespace {

ExitStatus run_export(const Invocation& invocation) {
  const Options& options = invocation.options;
  refuse_words_after(options, 1);
  const fs::path folder = options.required("out");
  std::error_code ignored;
  if (fs::exists(folder, ignored) && !fs::is_empty(folder, ignored) && !options.has("force")) {
    throw InputError{"{} is not empty: name a new folder, or let --force overwrite files in it",
                     folder.string()};
  }
  const Request request = read_request(options);
  require_writable(folder / "datasheet.md");
  const ExportSettings settings{options.text("name"), read_workspace(options, {EngineKind::rtl}),
                                !options.has("no-area"), options.has("exhaustive"),
                                read_jobs(options)};
  fmt::print("{}\nWritten to {}\n", export_design(request, settings, folder), folder.string());
  return agreed;
}

}  // namespace

Command export_command() {
  return {
      "export",
      "write one verified unit as a folder that needs nothing else",
      {"export UNIT --out DIR [OPTION...]"},
      "Writes the RTL with a fixed top module, its tables, file lists, a testbench, a DPI-C model\n"
      "and a datasheet. The very files are verified first.",
      join({{{"out", "DIR", "a new or empty folder"},
             {"name", "NAME", "of the top module, and the start of every other name"},
             {"exhaustive", "", "also check every input, even if that takes minutes"},
             {"no-area", "", "leave the area out of the datasheet"},
             {"force", "", "overwrite files in a folder that is not empty"}},
            design_option_specs(),
            {rtl_dir_option, cache_option, jobs_option}}),
      {"export mul --format bf16 --core mbm --name bf16_mul --out bf16_mul",
       "export cosh --core-rtl my8x8.v --stages 5 --fixed-mode --out my_cosh"},
      run_export};
}

}  // namespace axfp::cli
