#include "verification/coverage/coverage_files.hpp"

#include <fmt/format.h>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <set>

#include "design/hardware.hpp"
#include "support/earlier_outputs.hpp"
#include "support/output_folder.hpp"
#include "support/run_files.hpp"
#include "support/unicode.hpp"

namespace axfp {
namespace {

constexpr std::array coverage_files{"bins.csv", "coverage.info", "toggles.info"};

OutputFolder open_coverage_folder(const fs::path& folder, const Context& context) {
  OutputFolder out{folder, "coverage", may_replace_users_files(), context};
  for (const char* name : coverage_files) out.look_for(name);
  return out;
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

/// The user's own RTL if it lies in one folder, or else a copy.
fs::path folder_of_sources(const std::vector<DesignCoverage>& designs, OutputFolder& copies) {
  std::map<std::string, std::string> texts;
  for (const DesignCoverage& each : designs) {
    const fs::path& folder = each.design.hardware->folder;
    const auto is_in_place = [&](const RtlFile& file) {
      return file.kind == RtlFile::Kind::data || file.origin.empty() ||
             file.origin == folder / file.name;
    };
    const RtlSnapshot rtl = snapshot_of(each.design);
    if (!folder.empty() && std::ranges::all_of(rtl.files(), is_in_place)) return folder;
    for (const auto& [name, text] : rtl_of(each.design)) texts[name] = text;
  }
  Sources sources;
  for (const auto& [name, text] : texts) sources.push_back({name, text});
  const fs::directory_iterator entries{copies.path()};
  const std::set<fs::path> was_there(fs::begin(entries), fs::end(entries));
  fs::path copy = write_sparing(copies.path() / "rtl", sources);
  std::vector<fs::path> files;
  for (const SourceFile& file : sources) files.push_back(copy / file.name);
  // A folder that had the same files already may be the user's own rtl/.
  if (!was_there.contains(copy) || copies.has_record_of(files.front())) copies.record(files);
  return copy;
}

}  // namespace

void claim_coverage_files(const fs::path& folder) {
  const Context silent;
  OutputFolder out = open_coverage_folder(folder, silent);
  for (const char* name : coverage_files) out.claim(name);
}

CoverageResult write_coverage(const Coverage& coverage, bool has_rtl, const fs::path& folder,
                              const Context& context) {
  CoverageResult result{coverage.functional(context), folder / "bins.csv"};
  std::string csv = "design,bin,count\n";
  for (const DesignCoverage& each : result.designs) csv += csv_lines(each);
  Sources files{{"bins.csv", printable_utf8(csv)}};

  OutputFolder copies{folder, "coverage-rtl", may_replace_users_files(), context};
  if (has_rtl) {
    const fs::path sources = folder_of_sources(result.designs, copies);
    const CodeCoverage code = coverage.code();
    result.code = {code.lines(), code.toggles()};
    for (const auto& [name, kind] : {std::pair{"coverage.info", CodeCoverage::Kind::lines},
                                     {"toggles.info", CodeCoverage::Kind::toggles}}) {
      const auto text = code.to_lcov(fs::absolute(sources), kind);
      if (!text) continue;
      files.push_back({name, *text});
      result.code->lcov_files.push_back(folder / name);
    }
  }
  OutputFolder out = open_coverage_folder(folder, context);
  out.write(files);
  out.remove_stale();
  // Coverage files that the user put elsewhere may still refer to an earlier copy of the RTL.
  if (may_replace_users_files()) copies.remove_stale();
  return result;
}

}  // namespace axfp
