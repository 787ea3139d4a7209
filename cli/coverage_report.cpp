#include "cli/coverage_report.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/json/array.hpp>

#include "cli/explain.hpp"
#include "sim/sources.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::cli {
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

std::string csv_lines(const DesignCoverage& coverage) {
  const std::string design = boost::replace_all_copy(describe(coverage.design), "\"", "\"\"");
  std::string text;
  for (const BinCounts* counts : {&coverage.operations, &coverage.handshake}) {
    for (const auto& [name, count] : counts->bins)
      text += fmt::format("\"{}\",\"{}\",{}\n", design, name, count);
  }
  return text;
}

}  // namespace

CoverageReport report_coverage(const Coverage& coverage, const CheckOptions& options,
                               const fs::path& folder, int jobs) {
  CoverageReport report;
  json::array designs;
  std::string csv = "design,bin,count\n";
  const bool has_rtl = options.has(EngineKind::rtl);
  const fs::path sources =
      options.workspace.rtl_dir.empty() ? folder / "rtl" : options.workspace.rtl_dir;
  for (const DesignCoverage& each : coverage.functional(jobs)) {
    report.text += fmt::format("Coverage of {}\n", describe(each.design));
    report.text += row("operations", fmt::format("{} bins; no others are reachable, by {}",
                                                 out_of(each.operations.share()), each.method));
    report.text += missed_rows(each.operations);
    report.text += row("handshake", each.handshake.bins.empty()
                                        ? "skipped: it needs rtl in lock-step"
                                        : out_of(each.handshake.share()) +
                                              " bins; no others are reachable, by every state");
    report.text += missed_rows(each.handshake);
    designs.push_back({{"design", describe(each.design)},
                       {"operations", to_json(each.operations.share())},
                       {"handshake", to_json(each.handshake.share())}});
    csv += csv_lines(each);
    if (has_rtl && options.workspace.rtl_dir.empty())
      write_sources(rtl_of(each.design, {}), sources);
  }
  report.json["designs"] = designs;
  write_file(folder / "bins.csv", csv);

  report.text += "Coverage of the RTL\n";
  if (has_rtl) {
    const CodeCoverage code = coverage.code();
    report.text += row("lines", out_of(code.lines())) + row("toggles", out_of(code.toggles()));
    for (const auto& [name, kind] : {std::pair{"coverage.info", CodeCoverage::Kind::lines},
                                     std::pair{"toggles.info", CodeCoverage::Kind::toggles}}) {
      const fs::path path = folder / name;
      const std::optional<std::string> text = code.to_lcov(fs::absolute(sources), kind);
      if (text) write_file(path, *text);
      // An earlier run's file must not pass for this one's.
      if (!text) fs::remove(path);
      report.text += row(
          "lcov", text ? path.string() : fmt::format("skipped: {} needs verilator_coverage", name));
    }
    report.json["lines"] = to_json(code.lines());
    report.json["toggles"] = to_json(code.toggles());
  } else {
    report.text += row("lines", "skipped: they need the rtl engine");
  }
  report.text += row("all bins", (folder / "bins.csv").string());
  return report;
}

}  // namespace axfp::cli
