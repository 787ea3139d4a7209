#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/synthesis.hpp"
#include "sweep/grid.hpp"
#include "sweep/operand_file.hpp"
#include "verification/error_job.hpp"

namespace axfp {

struct SweepSettings {
  Workspace workspace;
  EngineKind engine = EngineKind::cpu;
  bool verify = true;
  bool area = true;
  /// The text of a Liberty file, or empty for generic gates.
  std::string liberty;
  std::optional<OperandFile> operands;
  std::uint64_t samples = default_sample_count;
  std::uint64_t seed = default_seed;
};

enum class Verified : std::uint8_t { yes, skipped, failed };

std::string_view to_string(Verified verified);

/// What is known of one point. One whose RTL failed has no figures.
struct Row {
  Point point;
  Verified verified = Verified::skipped;
  std::string population;
  bool sampled = false;
  ErrorProfile error;
  std::optional<Cost> cost;

  bool has_error_figures() const { return error.total.measured > 0; }
  /// "its figures leave out 2 of 3 results: 2 overflowed", or empty if they leave out none.
  std::string left_out() const;
  /// A built-in core's name, or a table's file name.
  std::string core_name() const;
};

/// The random operations that follow the corner cases when a row's RTL is verified.
inline constexpr std::uint64_t verified_random_count = 1'000'000;

/// Verifies, measures and synthesises one point. Each of the three is kept in the cache as soon as
/// it is done, which is how an interrupted sweep resumes.
Row make_row(const Point& point, const SweepSettings& settings, int jobs);

}  // namespace axfp
