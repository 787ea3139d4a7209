#include "verification/coverage/coverage_files.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "sim/rtl_files.hpp"
#include "support/earlier_outputs.hpp"
#include "support/run_files.hpp"
#include "support/unicode.hpp"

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

/// The user's own RTL if it lies in one folder, or else a copy.
fs::path folder_of_sources(const std::vector<DesignCoverage>& designs, const fs::path& folder) {
  std::map<std::string, std::string> texts;
  for (const DesignCoverage& each : designs) {
    const auto is_in_place = [&](const RtlFile& file) {
      return file.kind == RtlFile::Kind::data || file.origin.empty() ||
             file.origin == rtl_origin(each.design) / file.name;
    };
    if (each.design.rtl && std::ranges::all_of(each.design.rtl->snapshot.files(), is_in_place))
      return rtl_origin(each.design);
    for (const auto& [name, text] : rtl_of(each.design)) texts[name] = text;
  }
  Sources sources;
  for (const auto& [name, text] : texts) sources.push_back({name, text});
  return write_sparing(folder / "rtl", sources);
}

}  // namespace

void claim_coverage_files(const fs::path& folder) {
  for (const char* name : {"bins.csv", "coverage.info", "toggles.info"})
    claim_in_folder(folder / name);
}

CoverageResult write_coverage(const Coverage& coverage, bool has_rtl, const fs::path& folder,
                              const Context& context) {
  CoverageResult result{coverage.functional(context), folder / "bins.csv"};
  std::string csv = "design,bin,count\n";
  for (const DesignCoverage& each : result.designs) csv += csv_lines(each);
  write_file(result.bins_file, printable_utf8(csv));
  if (!has_rtl) return result;

  const fs::path sources = folder_of_sources(result.designs, folder);
  const CodeCoverage code = coverage.code();
  result.code = {code.lines(), code.toggles()};
  for (const auto& [name, kind] : {std::pair{"coverage.info", CodeCoverage::Kind::lines},
                                   {"toggles.info", CodeCoverage::Kind::toggles}}) {
    if (const auto text = code.to_lcov(fs::absolute(sources), kind)) {
      write_file(result.code->lcov_files.emplace_back(folder / name), *text);
    } else {
      remove_output(folder / name);  // An earlier run's file must not pass for this one's.
    }
  }
  return result;
}

}  // namespace axfp
