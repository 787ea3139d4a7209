#include "cli/run_outputs.hpp"

#include <algorithm>

#include "cli/common_options.hpp"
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
    const bool names_report = option == JsonOption{}.flag() || option == JunitOption{}.flag();
    (names_report ? reports : others).emplace_back(apart[k]);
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

void claim_named_outputs(const OptionList& options) {
  if (const auto* force = find_option<ForceOption>(options); force != nullptr && *force)
    allow_replacing_users_files();
  std::error_code ignored;
  if (fs::is_regular_file("/dev/stdout", ignored)) claim_output("/dev/stdout", "standard output");
  if (const auto* out = find_option<OutOption>(options); out != nullptr && *out)
    claim_output(**out, out->flag());
  for (const AnyOption* option : options) {
    const auto* const report = dynamic_cast<const ReportOption*>(option);
    if (report == nullptr || !*report) continue;
    if (report->is("-"))
      throw InputError{"{} takes a file; /dev/stdout is standard output", report->flag()};
    claim_report(**report, report->flag());
  }
}

}  // namespace axfp::cli
