#include "verification/coverage/code_coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "sim/verilator/toolchain.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

using Points = std::map<std::string, std::uint64_t>;

/// A line counts as often as its least visited block or branch.
std::uint64_t visits(const Points& points) {
  std::uint64_t least = UINT64_MAX;
  for (const auto& [name, count] : points) least = std::min(least, count);
  return least;
}

int line_number(const std::string& text) {
  return static_cast<int>(parse_digits(text, 10).value_or(0));
}

}  // namespace

void CodeCoverage::add(const fs::path& counts) {
  std::ifstream file = open_for_reading(counts);
  // A point is: C '\1key\2value\1key\2value...' COUNT
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with("C '")) continue;
    const std::size_t end = line.rfind("' ");
    const std::uint64_t count = parse_digits(line.substr(end + 2), 10).value_or(0);
    std::map<std::string, std::string> fields;
    for (const std::string& field : split(line.substr(0, end), '\1')) {
      const std::vector<std::string> parts = split(field, '\2');
      fields[parts.front()] = parts.back();
    }
    File& source = files_[fs::path{fields["f"]}.filename().string()];
    if (fields["page"].starts_with("v_toggle")) {
      source.toggles[line_number(fields["l"])][fields["o"]] += count;
      continue;
    }
    const std::string name = fields["l"] + ':' + fields["n"] + fields["o"];
    for (const std::string& span : split(fields["S"].empty() ? fields["l"] : fields["S"], ',')) {
      const std::vector<std::string> ends = split(span, '-');
      for (int at = line_number(ends.front()); at <= line_number(ends.back()); ++at)
        source.blocks[at][name] += count;
    }
  }
}

Share CodeCoverage::lines() const {
  Share share;
  for (const auto& [name, file] : files_) {
    for (const auto& [line, points] : file.blocks) share.reached += visits(points) > 0 ? 1 : 0;
    share.all += file.blocks.size();
  }
  return share;
}

Share CodeCoverage::toggles() const {
  Share share;
  for (const auto& [name, file] : files_) {
    for (const auto& [line, bits] : file.toggles) {
      for (const auto& [bit, count] : bits) share.reached += count > 0 ? 1 : 0;
      share.all += bits.size();
    }
  }
  return share;
}

std::optional<std::string> CodeCoverage::to_lcov(const fs::path& folder, Kind kind) const {
  const auto tool = find_program("verilator_coverage");
  if (!tool) return std::nullopt;
  // The tool takes every point for a line's, so it gets one kind. It adds up the points of one
  // column, so each gets its own.
  std::string counts = "# SystemC::Coverage-3\n";
  for (const auto& [name, file] : files_) {
    for (const auto& [line, points] : kind == Kind::lines ? file.blocks : file.toggles) {
      int column = 0;
      for (const auto& [point, count] : points) {
        counts += fmt::format("C '\1f\2{}\1l\2{}\1n\2{}' {}\n", name, line, column++, count);
      }
    }
  }
  const ScratchFolder scratch;
  write_file(scratch / "counts.dat", counts);
  run_tool(*tool, {"--write-info", "counts.info", "counts.dat"}, scratch.path());
  // The test's name tells a later run that the file is ours to replace.
  const std::string text = read_file(scratch / "counts.info", SIZE_MAX);
  return boost::replace_all_copy("TN:axfp" + text.substr(std::min(text.find('\n'), text.size())),
                                 "\nSF:", "\nSF:" + (folder / "").string());
}

}  // namespace axfp
