#include "verification/coverage/coverage_files.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

#include "sim/rtl_files.hpp"

namespace axfp {
namespace {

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

CoverageResult write_coverage(const Coverage& coverage, bool has_rtl, const fs::path& folder,
                              const Context& context) {
  CoverageResult result{coverage.functional(context), folder / "bins.csv"};
  std::string csv = "design,bin,count\n";
  for (const DesignCoverage& each : result.designs) csv += csv_lines(each);
  write_file(result.bins_file, csv);
  if (!has_rtl) return result;

  fs::path sources = folder / "rtl";
  for (const DesignCoverage& each : result.designs) {
    if (each.design.rtl) {
      sources = rtl_origin(each.design);
    } else {
      write_sources(rtl_of(each.design), sources);
    }
  }
  const CodeCoverage code = coverage.code();
  result.code = {code.lines(), code.toggles()};
  for (const auto& [name, kind] : {std::pair{"coverage.info", CodeCoverage::Kind::lines},
                                   {"toggles.info", CodeCoverage::Kind::toggles}}) {
    if (const auto text = code.to_lcov(fs::absolute(sources), kind)) {
      write_file(result.code->lcov_files.emplace_back(folder / name), *text);
    } else {
      fs::remove(folder / name);  // An earlier run's file must not pass for this one's.
    }
  }
  return result;
}

}  // namespace axfp
