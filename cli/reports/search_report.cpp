#include "cli/reports/search_report.hpp"

#include <cmath>

#include "cli/reports/sweep_report.hpp"
#include "support/progress.hpp"

namespace axfp::reports {

std::string search_text(const SearchResult& result) {
  std::string text;
  if (result.report) {
    text = sweep_text(result.report->sweep) + '\n';
  } else {
    for (const search::CoreFiles& core : result.cores) text += core.verilog.string() + '\n';
  }
  if (const search::Effort& effort = result.effort; effort.full_evaluations > 0) {
    const auto rate = [](std::uint64_t count, double seconds) {
      return with_commas(std::llround(static_cast<double>(count) / seconds));
    };
    text += fmt::format(
        "Searched: {} in {}, {} a second\n", counted(effort.evaluations(), "evaluation"),
        format_duration(result.seconds), rate(effort.evaluations(), result.seconds));
    text += fmt::format("Judged:   {} of them on {}, {} a second for each thread, on {}\n",
                        with_commas(effort.full_evaluations), counted(result.pairs, "pair"),
                        rate(effort.full_evaluations, effort.full_evaluation_seconds),
                        describe(result.engine));
  }
  text += fmt::format("Repeat:   {} --out DIR\n", result.command);
  if (result.report) text += fmt::format("Report:   {}\n", result.report->report.string());
  return text;
}

}  // namespace axfp::reports
