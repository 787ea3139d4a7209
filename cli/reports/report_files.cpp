#include "cli/reports/report_files.hpp"

#include <fmt/core.h>

#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

#include "cli/reports/explain.hpp"
#include "support/files.hpp"
#include "support/json_text.hpp"
#include "support/unicode.hpp"
#include "support/version.hpp"

namespace axfp::reports {

boost::json::object json_report(std::string_view command, const boost::json::object& fields) {
  constexpr int version = 1;
  boost::json::object report{{"schema", fmt::format("axfp-{}", command)},
                             {"version", version},
                             {"axfp", program_version()}};
  report.insert(fields.begin(), fields.end());
  return report;
}

void write_json(const fs::path& path, const boost::json::object& report) {
  write_file(path, json_text(report) + '\n');
}

boost::json::object with_verdict(boost::json::object fields, const Verdict& verdict) {
  fields.insert(
      {{"operations", verdict.operations},
       {"ignored", verdict.ignored()},
       {"mismatches", verdict.mismatches},
       {"complete", verdict.is_complete},
       {"datapath_only", std::ranges::count(verdict.unchecked, "handshake", &Unchecked::kind) > 0},
       {"fault", text_or_null(verdict.fault)},
       {"unchecked", unchecked_json(verdict.unchecked)},
       {"seconds", verdict.seconds}});
  return fields;
}

boost::json::array unchecked_json(const std::vector<Unchecked>& list) {
  boost::json::array items;
  for (const Unchecked& item : list) items.push_back({{"kind", item.kind}, {"text", item.text}});
  return items;
}

boost::json::array lowest_json(const Design& design, const Verdict& verdict) {
  boost::json::array lowest;
  for (const IndexedMismatch& miss : verdict.lowest)
    lowest.emplace_back(operand_words(design, miss.operation));
  return lowest;
}

boost::json::value text_or_null(const std::string& text) {
  return text.empty() ? boost::json::value() : boost::json::value(text);
}

std::string junit_report(const std::string& command, std::vector<TestCase> cases,
                         const std::string& fault, double seconds) {
  if (!fault.empty()) {
    cases.push_back(
        {.name = "the RTL", .failure = fault.substr(0, fault.find('\n')), .details = fault});
  }
  namespace pt = boost::property_tree;
  pt::ptree suite;
  int failures = 0;
  int skips = 0;
  for (const TestCase& each : cases) {
    pt::ptree& test = suite.add_child("testcase", {});
    test.put("<xmlattr>.classname", "axfp." + command);
    test.put("<xmlattr>.name", each.name);
    if (!each.failure.empty()) {
      test.put("failure", each.details);
      test.put("failure.<xmlattr>.message", each.failure);
      ++failures;
    } else if (!each.skipped.empty()) {
      test.put("skipped.<xmlattr>.message", each.skipped);
      ++skips;
    }
    std::string notes;
    for (const Unchecked& item : each.unchecked) notes += "not checked: " + item.text + '\n';
    if (!notes.empty()) test.put("system-out", notes);
  }
  suite.put("<xmlattr>.name", "axfp " + command);
  suite.put("<xmlattr>.tests", cases.size());
  // A run that meets an error, rather than a mismatch, writes no report.
  suite.put("<xmlattr>.errors", 0);
  suite.put("<xmlattr>.failures", failures);
  suite.put("<xmlattr>.skipped", skips);
  suite.put("<xmlattr>.time", fmt::format("{:.3f}", seconds));
  pt::ptree document;
  document.add_child("testsuites.testsuite", suite);
  std::ostringstream text;
  pt::write_xml(text, document, pt::xml_writer_make_settings<std::string>(' ', 2));
  return printable_utf8(text.str());
}

}  // namespace axfp::reports
