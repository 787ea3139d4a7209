#include "cli/run_outputs.hpp"

#include <algorithm>

#include "design/unit.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/run_files.hpp"

namespace axfp::cli {
namespace {

bool has_word(const std::vector<std::string>& words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// `--name=value` becomes two words.
std::vector<std::string> with_values_apart(const std::vector<std::string>& words) {
  std::vector<std::string> apart;
  for (const std::string& word : words) {
    const std::size_t equals = word.starts_with("--") ? word.find('=') : std::string::npos;
    if (word != "--") apart.push_back(word.substr(0, equals));
    if (equals != std::string::npos) apart.push_back(word.substr(equals + 1));
  }
  return apart;
}

}  // namespace

void set_earlier_reports_aside(const std::vector<std::string>& words, Found kind) {
  const std::vector<std::string> apart = with_values_apart(words);
  if (apart.empty() || apart.front() == "help" || apart.front() == "--version" ||
      has_word(apart, "--help") || has_word(apart, "-h")) {
    return;
  }
  std::vector<fs::path> reports;
  std::vector<fs::path> others{"/dev/stdin"};
  for (std::size_t k = 1; k < apart.size(); ++k) {
    const std::string& option = apart[k - 1];
    if (k == 1 && std::ranges::count(all_units(), apart[k], &Unit::name) > 0) continue;  // No file.
    (option == "--json" || option == "--junit" ? reports : others).emplace_back(apart[k]);
  }
  for (const fs::path& report : reports) {
    const auto is_report = [&](const fs::path& other) {
      std::error_code ignored;
      return fs::equivalent(report, other, ignored);
    };
    if (found_at(report) == kind && std::ranges::none_of(others, is_report))
      set_report_aside(report);
  }
}

void claim_named_outputs(const Options& options) {
  if (options.has("force")) allow_replacing_users_files();
  std::error_code ignored;
  if (fs::is_regular_file("/dev/stdout", ignored)) claim_output("/dev/stdout", "standard output");
  if (const auto path = options.text("out")) claim_output(*path, "--out");
  for (const std::string name : {"json", "junit", "record"}) {
    const auto path = options.text(name);
    if (path == "-") throw InputError{"--{} takes a file; /dev/stdout is standard output", name};
    if (path) claim_report(*path, "--" + name);
  }
}

}  // namespace axfp::cli
