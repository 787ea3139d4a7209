#include "cli/reports/mutation_report.hpp"

#include <fmt/format.h>

#include <map>

#include "cli/reports/explain.hpp"
#include "cli/reports/report_files.hpp"
#include "support/text.hpp"

namespace axfp::reports {

std::string mutation_text(const Design& design, const MutationResult& result) {
  const auto& [outcomes, stimulus, engine] = result;
  std::string text = fmt::format("{}: {}\n", describe(design), counted(outcomes.size(), "mutant"));
  text += row("stimulus", stimulus);
  std::map<MutantStatus, int> counts;
  for (const auto& [mutant, status, witness] : outcomes) {
    ++counts[status];
    const std::string operands = witness ? operand_words(design, *witness) : "";

    if (status != MutantStatus::missed && status != MutantStatus::unsettled) continue;
    text +=
        row(to_string(status), mutant.fault) + (witness ? row("", "differs at " + operands) : "");
  }
  text += row(
      "harmless",
      fmt::format("{} by proof, {}", counts[MutantStatus::proved_same],
                  engine ? fmt::format("{} by every input on {}",
                                       counts[MutantStatus::same_on_every_input], describe(*engine))
                         : "and the exhaustive engine was skipped"));
  const int harmful =
      counts[MutantStatus::caught] + counts[MutantStatus::missed] + counts[MutantStatus::unsettled];
  return fmt::format(
      "{}Caught {} of the {} that may change behaviour ({:.1f}%): {} missed, {} unsettled\n", text,
      counts[MutantStatus::caught], harmful,
      100.0 * counts[MutantStatus::caught] / std::max(harmful, 1), counts[MutantStatus::missed],
      counts[MutantStatus::unsettled]);
}

boost::json::object mutation_json(const Design& design, const MutationResult& result) {
  boost::json::array mutants;
  for (const auto& [mutant, status, witness] : result.outcomes) {
    mutants.push_back({{"fault", mutant.fault},
                       {"fate", to_string(status)},
                       {"witness", witness ? operand_words(design, *witness) : ""}});
  }
  return json_report(
      "mutate",
      {{"design", describe(design)}, {"stimulus", result.stimulus}, {"mutants", mutants}});
}

}  // namespace axfp::reports
