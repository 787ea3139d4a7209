#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/reports/mutation_report.hpp"
#include "cli/reports/report_files.hpp"
#include "design/stimulus_options.hpp"

namespace axfp::cli {
namespace {

ExitStatus run_mutate(const Invocation& invocation) {
  const Options& options = invocation.options;
  MutationSettings settings{read_request(invocation),
                            read_stimulus_choice(options, default_verify_stimulus)};
  refuse_words_after(options, 1);
  settings.mutants =
      options.small_number("mutants", 1, Mutants::max_count).value_or(settings.mutants);
  settings.seed = options.number("mutant-seed", 1, INT32_MAX).value_or(settings.seed);
  settings.exhaustive_engine = read_engine(options);
  require_writable_reports(options);

  const MutationResult result = mutate(settings, invocation.context);
  fmt::print("{}", reports::mutation_text(settings.request.design, result));
  if (const auto path = options.text("json"))
    reports::write_json(*path, reports::mutation_json(settings.request.design, result));
  return agreed;
}

}  // namespace

Command mutate_command() {
  return {
      "mutate",
      "plant faults in the RTL, and count how many the testbench catches",
      {"mutate UNIT [OPTION...]"},
      "Plants faults with Yosys's mutate, and runs each under verify's stimulus and traffic. A\n"
      "survivor is proved harmless, or shown with an input that would have caught it.",
      join({design_option_specs(),
            generated_stimulus_specs(),
            {{"mutants", "N", "how many faults (default: 200)"},
             {"mutant-seed", "S", "picks them (default: 1)"},
             {"engine", "ENGINE",
              "the netlist engine for what no proof settles (default: if quick)"},
             rtl_dir_option,
             cache_option,
             jobs_option,
             json_option}}),
      {"mutate mul --format fp16", "mutate cosh --mutants 500 --json mutants.json"},
      run_mutate};
}

}  // namespace axfp::cli
