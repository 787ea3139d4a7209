#include <boost/json/array.hpp>
#include <map>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/explain.hpp"
#include "cli/mismatch_report.hpp"
#include "cli/report_files.hpp"
#include "cli/stimulus_options.hpp"
#include "gpu/gpu_engine.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "verification/mutation/campaign.hpp"

namespace axfp::cli {
namespace {

std::optional<EngineKind> exhaustive_engine(const Options& options, const Design& design) {
  const int bits = design.format.width() * operand_count(design.unit);
  const auto named = options.text("engine");
  if (!named) {
    constexpr int quick_on_cpu = 24;
    if (bits > (gpu_status().works ? usual_whole_space_bits : quick_on_cpu)) return std::nullopt;
    return parse_engine("netlist");
  }
  const EngineKind kind = parse_engine(*named);
  if (!is_netlist(kind) || bits > usual_whole_space_bits) {
    throw InputError{"--engine takes a netlist engine, for a design with at most 2^32 inputs"};
  }
  return kind;
}

ExitStatus run_mutate(const Invocation& invocation) {
  const Options& options = invocation.options;
  const Design design = read_request(options).design;
  refuse_words_after(options, 1);
  if (design.lanes > 1) throw InputError{"--lanes does not apply: every lane is the scalar unit"};
  const ChosenStimulus stimulus =
      read_stimulus(options, default_verify_stimulus, VectorSource::Need::operands);
  require_writable_reports(options);
  const auto engine = exhaustive_engine(options, design);
  const Campaign campaign{
      options.small_number("mutants", 1, (1 << Mutants::selector_bits) - 1).value_or(200),
      static_cast<std::uint32_t>(options.number("mutant-seed", 1, INT32_MAX).value_or(1)), engine,
      read_workspace(options, {engine.value_or(EngineKind::rtl)}), read_jobs(options)};
  const std::vector<MutantOutcome> outcomes = run_campaign(design, *stimulus.source, campaign);

  std::string text = fmt::format("{}: {}\n", describe(design), counted(outcomes.size(), "mutant"));
  text += row("stimulus", stimulus.description);
  std::map<Fate, int> counts;
  boost::json::array mutants;
  for (const auto& [mutant, fate, witness] : outcomes) {
    ++counts[fate];
    const std::string operands = witness ? operand_words(design, *witness) : "";
    mutants.push_back({{"fault", mutant.fault}, {"fate", to_string(fate)}, {"witness", operands}});
    if (fate != Fate::missed && fate != Fate::unsettled) continue;
    text += row(to_string(fate), mutant.fault) + (witness ? row("", "differs at " + operands) : "");
  }
  text += row("harmless",
              fmt::format("{} by proof, {}", counts[Fate::proved_same],
                          engine ? fmt::format("{} by every input on {}",
                                               counts[Fate::same_on_every_input], describe(*engine))
                                 : "and the exhaustive engine was skipped"));
  const int harmful = counts[Fate::caught] + counts[Fate::missed] + counts[Fate::unsettled];
  fmt::print("{}Caught {} of the {} that may change behaviour ({:.1f}%): {} missed, {} unsettled\n",
             text, counts[Fate::caught], harmful,
             100.0 * counts[Fate::caught] / std::max(harmful, 1), counts[Fate::missed],
             counts[Fate::unsettled]);
  if (const auto path = options.text("json")) {
    write_json(
        *path, "mutate",
        {{"design", describe(design)}, {"stimulus", stimulus.description}, {"mutants", mutants}});
  }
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
