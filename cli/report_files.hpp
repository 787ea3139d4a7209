// The two kinds of file that --json and --junit write.
#pragma once

#include <boost/json/object.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace axfp::cli {

/// Adds the schema's name and version to the fields.
void write_json(const std::filesystem::path& path, std::string_view command,
                const boost::json::object& fields);

struct TestCase {
  std::string name;
  /// One line each; the test passed if both are empty.
  std::string failure;
  std::string skipped;
  std::string details;
};

void write_junit(const std::filesystem::path& path, const std::string& command,
                 const std::vector<TestCase>& cases, double seconds);

}  // namespace axfp::cli
