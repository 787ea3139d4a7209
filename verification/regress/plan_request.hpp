// Parses a plan into a typed request for each line. It is pure: plan.hpp loads the designs.
// docs/regress.md describes the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "request/lists.hpp"
#include "request/stimulus_options.hpp"
#include "sim/engines/engine_options.hpp"
#include "verification/proof_options.hpp"

namespace axfp {

/// 16 hex digits.
struct DigestText {
  using Value = std::uint64_t;
  static Value parse(const AnyOption& option, const std::string& text);
};

/// One line of a plan. It makes a job of each of its designs on each of its engines.
struct JobRequest {
  std::uint64_t line = 0;
  /// The version of the format that the line is in, which decides its defaults.
  int version = 1;
  /// The line starts with "digest", and not with "verify".
  bool reports_digest = false;
  /// The line starts with "prove".
  bool proves = false;
  DesignLists designs;
  StimulusOptions stimulus;
  EngineListOptions engines;
  Option<DigestText> expect{"expect", "DIGEST", "the digest that the job must give"};
  ProofTimeOption time;

  bool operator==(const JobRequest&) const = default;
};

struct PlanRequest {
  /// Version 2 has the command line's defaults. In version 1 --denorm is ftz for every format, and
  /// --stimulus-version is 1.
  static constexpr int newest_version = 2;
  static constexpr std::size_t max_bytes = 1 << 20;
  static constexpr std::size_t max_jobs = 10'000;

  /// For messages. The plan's relative paths start from its folder.
  std::filesystem::path path;
  std::vector<JobRequest> lines;

  bool operator==(const PlanRequest&) const = default;
};

/// Every fault is an InputError that names the line.
PlanRequest parse_plan(std::string text, const std::filesystem::path& path);

/// Throws InputError if a plan that has `count` jobs may have no more.
void require_below_max_jobs(std::size_t count);

}  // namespace axfp
