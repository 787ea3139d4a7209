// axfp mutate: plants faults in the RTL, and counts how many the testbench catches.
#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/design_source.hpp"
#include "cli/reports/mutation_report.hpp"
#include "cli/reports/report_files.hpp"

namespace axfp::cli {
namespace {

struct MutateRequest {
  DesignRequest design;
  StimulusOptions stimulus;
  Option<SmallCount<1, Mutants::max_count>> mutants{"mutants", "N",
                                                    "how many faults (default: 200)"};
  Option<Count<1, INT32_MAX>> mutant_seed{"mutant-seed", "S", "picks them (default: 1)"};
  EngineOption engine{"the netlist engine for what no proof settles (default: if quick)"};
  RtlDirOption rtl_dir;
  CacheOption cache;
  JobsOption jobs;
  JsonOption json;

  void complete(const Words& positionals) { design.unit = only_unit(positionals); }
  bool operator==(const MutateRequest&) const = default;
};

ExitStatus run_mutate(const MutateRequest& request, const Invocation& invocation) {
  const StimulusChoice stimulus = stimulus_choice(request.stimulus, default_verify_stimulus);
  const LoadedDesign loaded =
      DesignSource{request.rtl_dir, invocation.context}.load(request.design);
  MutationSettings settings{loaded, stimulus};
  settings.mutants = request.mutants.value_or(settings.mutants);
  settings.seed = request.mutant_seed.value_or(settings.seed);
  settings.exhaustive_engine = request.engine.here();
  request.json.check_writable();

  const MutationResult result = mutate(settings, invocation.context);
  fmt::print("{}", reports::mutation_text(loaded.design, result));
  if (request.json)
    reports::write_json(*request.json, reports::mutation_json(loaded.design, result));
  return agreed;
}

}  // namespace

Command mutate_command() {
  return {
      {"mutate",
       "plant faults in the RTL, and count how many the testbench catches",
       {"mutate UNIT [OPTION...]"},
       "Plants faults with Yosys's mutate, and runs each under verify's stimulus and traffic. A\n"
       "survivor is proved harmless, or shown with an input that would have caught it.",
       {"mutate mul --format fp16", "mutate cosh --mutants 500 --json mutants.json"}},
      run_mutate};
}

}  // namespace axfp::cli
