#include "cli/reports/coverage_report.hpp"

#include <fmt/format.h>

#include <boost/json/array.hpp>

#include "cli/reports/explain.hpp"
#include "support/text.hpp"

namespace axfp::reports {
namespace {

namespace json = boost::json;

std::string out_of(Share share) {
  return with_commas(share.reached) + " of " + with_commas(share.all);
}

json::object to_json(Share share) { return {{"reached", share.reached}, {"all", share.all}}; }

std::string missed_rows(const BinCounts& counts) {
  constexpr int most_shown = 10;
  std::string text;
  int missed = 0;
  for (const auto& [name, count] : counts.bins) {
    if (count == 0 && missed++ < most_shown) text += row("missed", name);
  }
  return missed > most_shown ? text + row("missed", fmt::format("{} more", missed - most_shown))
                             : text;
}

}  // namespace

std::string coverage_text(const CoverageResult& coverage) {
  std::string text;
  for (const DesignCoverage& each : coverage.designs) {
    text += fmt::format("Coverage of {}\n", describe(each.design));
    text += row("operations", fmt::format("{} bins{} {}", out_of(each.operations.share()),
                                          each.are_goals ? ", which follow from"
                                                         : "; no others are reachable, by",
                                          each.method));
    text += missed_rows(each.operations);
    text += row("handshake", each.handshake.bins.empty()
                                 ? "skipped: it needs rtl in lock-step"
                                 : out_of(each.handshake.share()) +
                                       " bins; no others are reachable, by every state");
    text += missed_rows(each.handshake);
  }
  text += "Coverage of the RTL\n";
  if (const auto& code = coverage.code) {
    text += row("lines", out_of(code->lines)) + row("toggles", out_of(code->toggles));
    for (const fs::path& file : code->lcov_files) text += row("lcov", file.string());
    if (code->lcov_files.empty()) text += row("lcov", "skipped: it needs verilator_coverage");
  } else {
    text += row("lines", "skipped: they need the rtl engine");
  }
  return text + row("all bins", coverage.bins_file.string());
}

json::object coverage_json(const CoverageResult& coverage) {
  json::array designs;
  for (const DesignCoverage& each : coverage.designs) {
    designs.push_back({{"design", describe(each.design)},
                       {"operations", to_json(each.operations.share())},
                       {"handshake", to_json(each.handshake.share())}});
  }
  json::object fields{{"designs", designs}};
  if (coverage.code) {
    fields["lines"] = to_json(coverage.code->lines);
    fields["toggles"] = to_json(coverage.code->toggles);
  }
  return fields;
}

}  // namespace axfp::reports
