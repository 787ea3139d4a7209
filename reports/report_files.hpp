// The two kinds of report for scripts: JSON and JUnit. docs/files.md lists the keys.
#pragma once

#include <boost/json.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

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
};

std::string junit_report(const std::string& command, const std::vector<TestCase>& cases,
                         double seconds);

}  // namespace axfp::reports
