// Plans: docs/regress.md describes the format.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "design/design_options.hpp"
#include "verification/regress/job.hpp"

namespace axfp {

struct Plan {
  /// Version 2 has the command line's defaults. In version 1 --denorm is ftz for every format, and
  /// --stimulus-version is 1.
  static constexpr int newest_version = 2;
  static constexpr std::size_t max_bytes = 1 << 20;
  static constexpr std::size_t max_jobs = 10'000;
  static constexpr std::uint64_t max_blocks = 1 << 20;

  std::filesystem::path path;
  std::vector<Job> jobs;
  /// Combinations that were skipped and defaults that are not the command line's, with their lines.
  std::vector<std::string> notes;
};

/// The file of that name if there is one, else the shipped plan.
std::filesystem::path find_plan(const std::string& name, const Context& context);

/// `path` is for messages and for tables. Every fault is an InputError that names the line.
Plan parse_plan(std::string text, const std::filesystem::path& path, const CodeLoader& loader = {});

}  // namespace axfp
