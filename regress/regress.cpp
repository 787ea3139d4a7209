#include "regress/regress.hpp"

#include <algorithm>
#include <set>

#include "cores/dut_loader.hpp"
#include "gpu/status.hpp"
#include "regress/runner.hpp"
#include "regress/state_folder.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/run_files.hpp"
#include "support/text.hpp"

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
    if (live != reference_beside(live))
      throw InputError{"a plan runs against gpu, cpu or a record"};
    if (engine != nullptr) {
      for (const Job& job : plan.jobs) require_runs_core(live, job.design.user_core.get());
    }
    require_usable({&live, 1}, false);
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

/// This rank's share of what the shard still lacks.
std::vector<Task> own_tasks(const std::vector<Task>& tasks, const BlockResults& finished,
                            const Ranks& ranks) {
  std::vector<Task> own;
  std::set<BlockId> dealt;
  for (const Task& task : tasks) {
    if (!task.in_shard || finished.contains(task.id) || !dealt.insert(task.id).second) continue;
    if (static_cast<int>((dealt.size() - 1) % ranks.size()) == ranks.rank()) own.push_back(task);
  }
  return own;
}

void announce_resumption(const std::vector<Task>& tasks, const BlockResults& finished,
                         const Context& context) {
  std::set<BlockId> usable;
  for (const Task& task : tasks) {
    if (finished.contains(task.id)) usable.insert(task.id);
  }
  context.notice("resuming after " + counted(usable.size(), "finished block"));
  if (usable.size() == finished.size()) return;
  context.notice(fmt::format("{} in the journal don't count: they are of other jobs, RTL or tables",
                             counted(finished.size() - usable.size(), "block")));
}

BlockResults run_shard(const RegressSettings& settings, const std::vector<Task>& tasks,
                       EngineKind reference, const Ranks& ranks, const Context& context) {
  const StateFolder state{settings.folder, settings.shard, ranks};
  BlockResults finished;
  if (settings.action == Action::resume) {
    finished = state.resume();
    // A record holds only what a GPU computed.
    std::erase_if(finished, [&](const auto& block) {
      return settings.new_record && !block.second.reference.starts_with("gpu");
    });
    if (ranks.rank() == 0) announce_resumption(tasks, finished, context);
  } else {
    state.start_afresh();
  }
  const std::vector<Task> own = own_tasks(tasks, finished, ranks);
  JournalWriter journal{state.own_journal()};
  build_designs(own, context);
  read_journal(ranks.exchange(to_journal(run_tasks(own, reference, journal, context))),
               "the results", finished);
  return finished;
}

void replay_first_mismatch(RegressResult& result, EngineKind reference, const fs::path& folder,
                           const Context& context) {
  const Summary& summary = result.summary;
  const auto job =
      std::find_if(summary.jobs.begin(), summary.jobs.end(),
                   [](const JobSummary& each) { return each.first_failed != nullptr; });
  if (job == summary.jobs.end()) return;
  CheckOptions check{{job->job->engine, reference_beside(reference, job->job->design)}, context};
  if (job->job->engine == EngineKind::rtl)
    check.engines.insert(check.engines.begin(), EngineKind::model);
  try {
    const Failure failure = replay(block_to_replay(*job), check);
    result.replayed = {failure, diagnose(failure, check, folder)};
  } catch (const std::exception& error) {
    result.why_no_replay = error.what();
  }
}

void write_record(const fs::path& path, const std::vector<Task>& tasks, const BlockResults& results,
                  const Context& context) {
  Record record{gpu_status().detail, gpu_driver(), AXFP_VERSION};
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
  Plan plan = parse_plan(read_file(path, Plan::max_bytes), path, make_code_loader(context));
  for (Job& job : plan.jobs) job.design.rtl = settings.rtl;
  if (ranks.rank() != 0) return plan;
  for (const std::string& note : plan.notes) context.notice(note);
  return plan;
}

/// Merging and building run nothing, so they need no GPU.
void require_engines(const Plan& plan, const RegressSettings& settings, bool runs) {
  std::vector<EngineKind> engines;
  for (const Job& job : plan.jobs)
    engines.push_back(is_netlist(job.engine) && !runs ? EngineKind::netlist_cpu : job.engine);
  require_usable(engines, settings.rtl != nullptr);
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
  const Ranks ranks{context};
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
  if (settings.action == Action::merge) {
    MergedShards merged = merge_shards(settings.folder);
    results = std::move(merged.results);
    result.shard.count = merged.count;
  } else {
    refuse_empty_checks(plan, references);
    results = run_shard(settings, tasks, references.live, ranks, context);
  }
  ranks.finish();
  if (ranks.rank() != 0) return std::nullopt;

  result.summary = summarise(tasks, results, references.record);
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
  const Ranks ranks{context};
  const Plan plan = read_plan(settings, ranks, context);
  require_engines(plan, settings, false);
  build_designs(schedule(plan), context, with_replays);
  ranks.finish();
  return plan.path;
}

}  // namespace axfp
