#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace axfp {

/// Looks a bare name up in PATH; a name with a slash stands for itself.
std::optional<std::filesystem::path> find_program(const std::string& name);

struct ProcessResult {
  int status = 0;
  /// Standard output and standard error, as they were written.
  std::string output;
};

/// Runs a program to its end in `folder`, with no shell and no standard input.
ProcessResult run_process(const std::filesystem::path& program,
                          const std::vector<std::string>& arguments,
                          const std::filesystem::path& folder = ".");

/// The variable's value, unless it is unset or empty.
std::optional<std::string> environment_variable(const char* name);

}  // namespace axfp
