#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "export/export.hpp"

namespace axfp::cli {
namespace {

ExitStatus run_export(const Invocation& invocation) {
  const Options& options = invocation.options;
  refuse_words_after(options, 1);
  const std::string folder = options.required("out");
  const auto [design, modes] = read_request(invocation);
  const ExportSettings settings{.design = design,
                                .mode = modes.base,
                                .folder = folder,
                                .overwrites = options.has("force"),
                                .name = options.text("name"),
                                .area = !options.has("no-area"),
                                .exhaustive = options.has("exhaustive")};
  fmt::print("{}\nWritten to {}\n", export_design(settings, invocation.context).datasheet, folder);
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
             {"force", "", "replace an earlier export, or write into a folder that is not empty"}},
            design_option_specs(),
            {rtl_dir_option, cache_option, jobs_option}}),
      {"export mul --format bf16 --core mbm --name bf16_mul --out bf16_mul",
       "export cosh --core-rtl my8x8.v --stages 5 --fixed-mode --out my_cosh"},
      run_export};
}

}  // namespace axfp::cli
