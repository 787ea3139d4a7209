// `axfp regress`: runs, resumes or merges a plan of checks.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "verification/diagnosis.hpp"
#include "verification/regress/summary.hpp"

namespace axfp {

struct RegressSettings {
  /// A file, or the name of a shipped plan.
  std::string plan = "smoke";
  /// For every job that has no DUT.
  std::shared_ptr<const Hardware> rtl = built_in_hardware();
  /// For journals and a mismatch's files.
  std::filesystem::path folder = "axfp-regress";

  /// `merge` runs nothing, and judges the plan by the shards' journals.
  enum class Action : std::uint8_t { run, resume, merge };
  Action action = Action::run;
  Shard shard;
  /// Only blocks of a run with the same name count, in a resume and in a merge.
  std::string run_name;

  /// gpu, cpu or a record. By default gpu, else the record beside the plan, else cpu.
  std::optional<std::variant<EngineKind, std::filesystem::path>> against;
  /// Where to write the GPU's digests if the plan passes.
  std::optional<std::filesystem::path> new_record;
};

struct RegressResult {
  /// The summary points into these two.
  std::shared_ptr<const Plan> plan;
  std::shared_ptr<const std::vector<Task>> tasks;
  Summary summary;
  Shard shard;
  /// "PATH (DEVICE, driver ...)", if one was checked.
  std::string record;
  /// The first job with a mismatch is replayed. That gives summary.total its failure, and this.
  std::optional<Diagnosis> diagnosis;
  std::string why_no_replay;
  /// In a merge: blocks of other RTL, jobs or programs that failed in a shard's latest run. With
  /// any, the plan does not pass.
  std::uint64_t newer_failures = 0;
  double seconds = 0;
  /// For the report of a run that an RtlError ended before it had jobs: its message.
  std::string fault;
};

/// Under an MPI launcher the ranks share the work, and only the first gets a result.
std::optional<RegressResult> regress(const RegressSettings& settings, const Context& context);

/// Only fills the cache, for a host that lacks the tools; `with_replays` adds the builds that
/// explain a mismatch. Returns the plan's path.
std::filesystem::path build_plan(const RegressSettings& settings, bool with_replays,
                                 const Context& context);

}  // namespace axfp
