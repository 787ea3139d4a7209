#include "cli/reports/report_files.hpp"

#include <fmt/core.h>

#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

#include "support/files.hpp"
#include "support/json_text.hpp"
#include "support/unicode.hpp"

namespace axfp::reports {

boost::json::object json_report(std::string_view command, const boost::json::object& fields) {
  constexpr int version = 1;
  boost::json::object report{{"schema", fmt::format("axfp-{}", command)}, {"version", version}};
  report.insert(fields.begin(), fields.end());
  return report;
}

void write_json(const fs::path& path, const boost::json::object& report) {
  write_file(path, json_text(report) + '\n');
}

TestCase fault_case(const std::string& fault) {
  return {.name = "the RTL", .failure = fault.substr(0, fault.find('\n')), .details = fault};
}

boost::json::array unchecked_json(const std::vector<Unchecked>& list) {
  boost::json::array items;
  for (const Unchecked& item : list) items.push_back({{"kind", item.kind}, {"text", item.text}});
  return items;
}

std::string junit_report(const std::string& command, const std::vector<TestCase>& cases,
                         double seconds) {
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
