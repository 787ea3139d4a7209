// The two kinds of report for scripts: JSON and JUnit. docs/files.md lists the keys.
#pragma once

#include <boost/json.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "verification/verdict.hpp"

namespace axfp::reports {

/// Adds the schema's name and version to the fields.
boost::json::object json_report(std::string_view command, const boost::json::object& fields);

void write_json(const std::filesystem::path& path, const boost::json::object& report);

/// The keys that every report of a verdict has: operations, ignored, mismatches, complete, fault,
/// unchecked and seconds. They follow `fields`.
boost::json::object with_verdict(boost::json::object fields, const Verdict& verdict);
boost::json::array unchecked_json(const std::vector<Unchecked>& list);
/// The verdict's lowest mismatches, each as the words that repeat it.
boost::json::array lowest_json(const Design& design, const Verdict& verdict);
/// Null if the text is empty.
boost::json::value text_or_null(const std::string& text);

struct TestCase {
  std::string name;
  /// One line each; the test passed if both are empty.
  std::string failure;
  std::string skipped;
  std::string details;
  /// It goes to the test's system-out.
  std::vector<Unchecked> unchecked;
};

/// `fault` is a fault in the RTL that ended the run, if any. It becomes one more case.
std::string junit_report(const std::string& command, std::vector<TestCase> cases,
                         const std::string& fault, double seconds);

}  // namespace axfp::reports
