// The two kinds of report for scripts: JSON and JUnit. docs/files.md lists the keys.
#pragma once

#include <boost/json.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "verification/unchecked.hpp"

namespace axfp::reports {

/// Adds the schema's name and version to the fields.
boost::json::object json_report(std::string_view command, const boost::json::object& fields);

void write_json(const std::filesystem::path& path, const boost::json::object& report);

struct TestCase {
  std::string name;
  /// One line each; the test passed if both are empty.
  std::string failure;
  std::string skipped;
  std::string details;
  /// It goes to the test's system-out.
  std::vector<Unchecked> unchecked;
};

/// For a fault in the RTL that ended a run.
TestCase fault_case(const std::string& fault);

/// For a report's key "unchecked".
boost::json::array unchecked_json(const std::vector<Unchecked>& list);

std::string junit_report(const std::string& command, const std::vector<TestCase>& cases,
                         double seconds);

}  // namespace axfp::reports
