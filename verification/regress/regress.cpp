#include "verification/regress/regress.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "gpu/status.hpp"
#include "sim/engines/engine_plan.hpp"
#include "sim/rtl_audit.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/run_files.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "support/version.hpp"
#include "verification/regress/counted_blocks.hpp"
#include "verification/regress/runner.hpp"
#include "verification/regress/state_folder.hpp"

namespace axfp {
namespace {

using Action = RegressSettings::Action;

/// What a run is checked against: a live reference, and perhaps a record as well.
struct References {
  EngineKind live = EngineKind::cpu;
  std::optional<Record> record;
  std::string description;
};

References choose_references(const RegressSettings& settings, const Plan& plan,
                             const Context& context) {
  const auto* engine = settings.against ? std::get_if<EngineKind>(&*settings.against) : nullptr;
  if (settings.new_record || engine != nullptr) {
    const EngineKind live = engine != nullptr ? *engine : EngineKind::gpu;
    if (live != EngineKind::gpu && live != EngineKind::cpu)
      throw InputError{"a plan runs against gpu, cpu or a record"};
    if (engine != nullptr) {
      for (const Job& job : plan.jobs) require_runs_core(live, job.design);
    }
    require_available(live);
    return {live};
  }
  const bool named = settings.against.has_value();
  const fs::path path = named ? std::get<fs::path>(*settings.against)
                              : fs::path{plan.path}.replace_extension(".record");
  if (!named && (gpu_status().works || !fs::exists(path))) {
    if (!gpu_status().works) {
      context.notice(
          fmt::format("there is no GPU and no {}, so cpu alone is the reference", path.string()));
    }
    return {golden_engine()};
  }
  Record record = parse_record(read_file(path, Record::max_bytes), path.string());
  require_covers(record, path.string(), plan);
  std::string description = fmt::format("{} ({}, driver {}, axfp {})", path.string(), record.device,
                                        record.driver, record.axfp_version);
  return {golden_engine(), std::move(record), std::move(description)};
}

void refuse_empty_checks(const Plan& plan, const References& references) {
  for (const Job& job : plan.jobs) {
    const EngineKind live = reference_beside(references.live, job.design);
    if (job.engine != live || references.record || job.expected_digest) continue;
    throw InputError{
        "{}:{}: cpu would be compared with itself: that needs a GPU, a record or --expect",
        plan.path.string(), job.line};
  }
}

/// The same for shards that had a record, in a merge that has none.
void refuse_empty_blocks(const std::vector<Task>& tasks, const BlockResults& results,
                         const References& references) {
  for (const Task& task : tasks) {
    const auto found = results.find(task.id);
    if (references.record || task.job->expected_digest || found == results.end() ||
        found->second.engine != found->second.reference) {
      continue;
    }
    throw InputError{"line {} compared cpu with itself: merge --against the shards' record",
                     task.job->line};
  }
}

/// This rank's share of what the shard still lacks.
std::vector<Task> tasks_of_rank(const std::vector<Task>& tasks, const BlockResults& finished,
                                const Ranks& ranks) {
  std::vector<Task> own;
  std::set<BlockId> dealt;
  for (const Task& task : tasks) {
    if (!task.in_shard || finished.contains(task.id) || !dealt.insert(task.id).second) continue;
    if (static_cast<int>((dealt.size() - 1) % ranks.size()) == ranks.rank()) own.push_back(task);
  }
  return own;
}

void announce_resumption(const std::vector<Task>& tasks, const CountedBlocks& blocks,
                         const Context& context) {
  std::set<BlockId> left;
  for (const Task& task : tasks) {
    if (task.in_shard && !blocks.results().contains(task.id)) left.insert(task.id);
  }
  context.notice(fmt::format("resuming after {}, with {} to do",
                             counted(blocks.results().size(), "finished block"),
                             with_commas(left.size())));
  if (left.empty()) return;
  for (const std::string& line : blocks.explanations())
    context.notice(line + ". What the plan needs of them is redone");
}

RunStamp stamp_for(const RegressSettings& settings, const Context& context) {
  return {context.program_identity().substr(0, 16), valid_utf8(settings.run_name)};
}

BlockResults run_shard(const RegressSettings& settings, const std::vector<Task>& tasks,
                       EngineKind reference, const Ranks& ranks, JobFaults& faults,
                       const Context& context) {
  const StateFolder state{settings.folder, settings.shard, ranks};
  RunHeader header{stamp_for(settings, context)};
  for (const Task& task : tasks) header.jobs[task.job->key] = task.job->tools;
  CountedBlocks blocks{tasks, header.stamp};
  if (settings.action == Action::resume) {
    blocks.add_earlier(state.resume(), settings.new_record.has_value());
    if (ranks.rank() == 0) announce_resumption(tasks, blocks, context);
  } else {
    state.start_afresh();
  }
  const std::vector<Task> own = tasks_of_rank(tasks, blocks.results(), ranks);
  JournalWriter journal{state.own_journal(), header};
  build_designs(own, context);
  const std::string done =
      to_journal(run_tasks(own, reference, header.stamp, journal, faults, context));
  blocks.add_fresh(parse_journal(ranks.exchange(done), "the results").entries);
  // Ranks on other machines may have read other files.
  if (ranks.rank() == 0) {
    for (const std::string& line : blocks.explanations()) context.notice(line);
  }
  return blocks.results();
}

BlockResults merge_blocks(const RegressSettings& settings, RegressResult& result,
                          const Context& context) {
  const MergedShards shards = merge_shards(settings.folder);
  CountedBlocks blocks{*result.tasks, stamp_for(settings, context)};
  for (const auto& [number, journal] : shards.journals) blocks.add_shard(journal);
  for (const std::string& line : blocks.explanations()) context.notice(line);
  result.shard.count = shards.count;
  result.newer_failures = blocks.newer_failures();
  return blocks.results();
}

/// A block that a fault ended is in no journal. So a merge, or the first of several ranks, asks the
/// audit why it is missing.
void add_audited_faults(const std::vector<Task>& tasks, const BlockResults& results,
                        JobFaults& faults, const Context& context) {
  std::set<const Job*> unfinished;
  for (const Task& task : tasks) {
    if (task.in_shard && !results.contains(task.id)) unfinished.insert(task.job);
  }
  for (const Job* job : unfinished) {
    const std::string& fault = audit_rtl(job->design, context).fault;
    if (reads_rtl(job->engine) && !fault.empty()) faults.try_emplace(job, fault);
  }
}

void replay_first_mismatch(RegressResult& result, EngineKind reference, const fs::path& folder,
                           const Context& context) {
  Summary& summary = result.summary;
  const auto job =
      std::find_if(summary.jobs.begin(), summary.jobs.end(),
                   [](const JobSummary& each) { return each.first_failed != nullptr; });
  if (job == summary.jobs.end()) return;
  CheckOptions check{{job->job->engine, reference_beside(reference, job->job->design)}, context};
  if (job->job->engine == EngineKind::rtl)
    check.engines.insert(check.engines.begin(), EngineKind::model);
  try {
    const Failure& failure = summary.total.failure.emplace(replay(block_to_replay(*job), check));
    result.diagnosis = diagnose(failure, check, folder);
  } catch (const std::exception& error) {
    result.why_no_replay = error.what();
  }
}

void write_record(const fs::path& path, const std::vector<Task>& tasks, const BlockResults& results,
                  const Context& context) {
  Record record{gpu_status().detail, gpu_driver(), program_version()};
  std::vector<std::uint64_t>* digests = nullptr;
  for (const Task& task : tasks) {
    if (task.id.second == 0) {
      digests = &(record.digests[results_key(task.job->design, *task.segment)] = {});
    }
    digests->push_back(results.at(task.id).digest);
  }
  write_file(path, to_text(record));
  context.notice("recorded the GPU's digests in " + path.string());
}

Plan read_plan(const RegressSettings& settings, const Ranks& ranks, const Context& context) {
  const fs::path path = find_plan(settings.plan, context);
  Plan plan =
      load_plan(parse_plan(read_text(path, PlanRequest::max_bytes), path), context, settings.rtl);
  for (Job& job : plan.jobs) identify(job, context);
  if (ranks.rank() != 0) return plan;
  for (const std::string& note : plan.notes) context.notice(note);
  return plan;
}

/// Merging and building run nothing, so they need no GPU.
void require_engines(const Plan& plan, const RegressSettings& settings, bool runs) {
  const auto runs_rtl_dir = [&](const Job& job) {
    return job.design.hardware == settings.rtl && reads_rtl(job.engine);
  };
  if (!settings.rtl->is_built_in && std::ranges::none_of(plan.jobs, runs_rtl_dir)) {
    throw InputError{
        "no job would run --rtl-dir: it applies only to the rtl and netlist engines, and a --dut "
        "takes its place"};
  }
  if (!runs) return;
  for (const Job& job : plan.jobs) require_available(job.engine);
}

}  // namespace

std::optional<RegressResult> regress(const RegressSettings& settings, const Context& context) {
  const Stopwatch stopwatch;
  const Shard shard = settings.shard;
  if (shard.number == 0 || shard.number > shard.count)
    throw InputError{"there is no shard {} of {}: they count from 1", shard.number, shard.count};
  if (settings.new_record &&
      (settings.against || shard.is_asked_for || settings.action == Action::merge)) {
    throw InputError{"a record comes from a whole run against the GPU"};
  }
  const Ranks ranks{context, settings.action == Action::merge ? "merge"
                             : shard.is_asked_for ? fmt::format("{}/{}", shard.number, shard.count)
                                                  : ""};
  RegressResult result{std::make_shared<const Plan>(read_plan(settings, ranks, context))};
  const Plan& plan = *result.plan;
  if (settings.new_record && ranks.rank() == 0) {
    claim_report(*settings.new_record, "--record");
    require_writable(*settings.new_record);
  }
  require_engines(plan, settings, settings.action != Action::merge);
  result.shard = shard;
  result.tasks = std::make_shared<const std::vector<Task>>(schedule(plan, shard));
  const std::vector<Task>& tasks = *result.tasks;
  const References references = choose_references(settings, plan, context);

  BlockResults results;
  JobFaults faults;
  if (settings.action == Action::merge) {
    results = merge_blocks(settings, result, context);
    refuse_empty_blocks(tasks, results, references);
  } else {
    refuse_empty_checks(plan, references);
    results = run_shard(settings, tasks, references.live, ranks, faults, context);
  }
  ranks.finish();
  // The first rank sees only that the job's blocks are missing, so the fault is said here.
  if (ranks.rank() != 0 && !faults.empty()) throw RtlError{faults.begin()->second};
  if (ranks.rank() != 0) return std::nullopt;

  add_audited_faults(tasks, results, faults, context);
  result.summary = summarise(tasks, results, references.record, faults, context);
  if (result.newer_failures > 0)
    result.summary.status = std::max(result.summary.status, Status::incomplete);
  result.record = references.description;
  result.seconds = stopwatch.seconds();
  replay_first_mismatch(result, references.live, settings.folder, context);
  if (settings.new_record && result.summary.status == Status::passed) {
    write_record(*settings.new_record, tasks, results, context);
  } else if (settings.new_record) {
    context.notice("no record is written, since the plan did not pass");
  }
  return result;
}

fs::path build_plan(const RegressSettings& settings, bool with_replays, const Context& context) {
  const Ranks ranks{context, "build"};
  const Plan plan = read_plan(settings, ranks, context);
  require_engines(plan, settings, false);
  build_designs(schedule(plan), context, with_replays);
  ranks.finish();
  return plan.path;
}

}  // namespace axfp
