#include <algorithm>
#include <set>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/explain.hpp"
#include "cli/regress_report.hpp"
#include "gpu/gpu_engine.hpp"
#include "regress/runner.hpp"
#include "regress/state_folder.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "verification/diagnosis.hpp"

namespace axfp::cli {
namespace {

Shard read_shard(const Options& options) {
  const std::string text = options.text("shard").value_or("1/1");
  const std::vector<std::string> parts = split(text, '/');
  const Shard shard{parse_number(parts.front()).value_or(0), parse_number(parts.back()).value_or(0),
                    options.has("shard")};
  if (parts.size() != 2 || shard.number == 0 || shard.number > shard.count) {
    throw InputError{"--shard takes I/N, with I from 1 to N, not '{}'", excerpt(text)};
  }
  return shard;
}

/// What a run is checked against: a live reference, and perhaps a record as well.
struct Authority {
  EngineKind reference = EngineKind::cpu;
  std::optional<Record> record;
  std::string description;
};

Authority read_authority(const Options& options, const Plan& plan) {
  const auto named = options.text("against");
  if (options.has("record") || named == "gpu") {
    require_gpu();
    return {EngineKind::gpu};
  }
  if (named == "cpu") return {EngineKind::cpu};
  const fs::path path = named ? fs::path{*named} : fs::path{plan.path}.replace_extension(".record");
  if (!named && (gpu_status().works || !fs::exists(path))) {
    if (!gpu_status().works) {
      notice(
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

void refuse_empty_checks(const Plan& plan, const Authority& authority) {
  for (const Job& job : plan.jobs) {
    if (job.engine != authority.reference || authority.record || job.expected_digest) continue;
    throw InputError{
        "{}:{}: cpu would be compared with itself: that needs a GPU, a record or --expect",
        plan.path.string(), job.line};
  }
}

/// This rank's share of what the shard still lacks.
std::vector<Task> own_tasks(const std::vector<Task>& tasks, const BlockResults& finished,
                            const Team& team) {
  std::vector<Task> own;
  std::set<BlockId> dealt;
  for (const Task& task : tasks) {
    if (!task.in_shard || finished.contains(task.id) || !dealt.insert(task.id).second) continue;
    if (static_cast<int>((dealt.size() - 1) % team.size()) == team.rank()) own.push_back(task);
  }
  return own;
}

void announce_resumption(const std::vector<Task>& tasks, const BlockResults& finished) {
  std::set<BlockId> usable;
  for (const Task& task : tasks) {
    if (finished.contains(task.id)) usable.insert(task.id);
  }
  notice("resuming after " + counted(usable.size(), "finished block"));
  if (usable.size() == finished.size()) return;
  notice(fmt::format("{} in the journal don't count: they are of other jobs, RTL or tables",
                     counted(finished.size() - usable.size(), "block")));
}

BlockResults run_shard(const Options& options, const std::vector<Task>& tasks,
                       const RunSettings& settings, const StateFolder& state, const Team& team) {
  BlockResults finished;
  if (options.has("resume")) {
    finished = state.resume();
    // A record holds only what a GPU computed.
    std::erase_if(finished, [&](const auto& block) {
      return options.has("record") && !block.second.reference.starts_with("gpu");
    });
    if (team.rank() == 0) announce_resumption(tasks, finished);
  } else {
    state.start_afresh();
  }
  const std::vector<Task> own = own_tasks(tasks, finished, team);
  JournalWriter journal{state.own_journal()};
  build_designs(own, settings);
  read_journal(team.exchange(to_journal(run_tasks(own, settings, journal))), "the results",
               finished);
  return finished;
}

std::string explain_first_mismatch(const Summary& summary, const RunSettings& settings,
                                   const ReportContext& context) {
  const auto job =
      std::find_if(summary.jobs.begin(), summary.jobs.end(),
                   [](const JobSummary& each) { return each.first_failed != nullptr; });
  if (job == summary.jobs.end()) return "";
  CheckOptions check{{job->job->engine, settings.reference}, settings.workspace};
  if (job->job->engine == EngineKind::rtl)
    check.engines.insert(check.engines.begin(), EngineKind::model);
  try {
    VerifyOutcome outcome;
    outcome.failure = replay(block_to_replay(*job), check);
    return report_mismatch(outcome, check, context).text;
  } catch (const std::exception& error) {
    return row("replay", fmt::format("skipped: {}", error.what()));
  }
}

void write_record(const fs::path& path, const std::vector<Task>& tasks,
                  const BlockResults& results) {
  Record record{gpu_status().detail, gpu_driver(), AXFP_VERSION};
  std::vector<std::uint64_t>* digests = nullptr;
  for (const Task& task : tasks) {
    if (task.id.second == 0) {
      digests = &(record.digests[results_key(task.job->design, *task.segment)] = {});
    }
    digests->push_back(results.at(task.id).digest);
  }
  write_file(path, to_text(record));
  notice("recorded the GPU's digests in " + path.string());
}

Plan read_plan(const Options& options, const Team& team) {
  refuse_words_after(options, 1);
  options.at_most_one_of({"merge", "resume", "build-only"});
  options.at_most_one_of({"merge", "shard", "record", "build-only"});
  options.at_most_one_of({"against", "record", "build-only"});
  const fs::path path =
      find_plan(options.positionals().empty() ? "smoke" : options.positionals().front());
  for (const char* output : {"json", "junit", "record"}) {
    for (const fs::path& input : {path, fs::path{options.text("against").value_or("")}}) {
      std::error_code ignored;
      if (!fs::equivalent(options.text(output).value_or(""), input, ignored)) continue;
      throw InputError{"--{} would overwrite {}", output, input.string()};
    }
  }
  Plan plan = parse_plan(read_file(path, Plan::max_bytes), path, core_loader(options));
  if (team.rank() != 0) return plan;
  for (const std::string& note : plan.notes) notice(note);
  require_writable_reports(options);
  if (const auto record = options.text("record")) require_writable(*record);
  return plan;
}

ExitStatus run_regress(const Invocation& invocation) {
  const Stopwatch stopwatch;
  const Options& options = invocation.options;
  const Team team;
  const Plan plan = read_plan(options, team);
  Shard shard = read_shard(options);
  const fs::path folder = options.text("out").value_or("axfp-regress");

  // Merging and building run nothing, so they need no GPU.
  std::vector<EngineKind> engines;
  for (const Job& job : plan.jobs) {
    const bool runs = !options.has("merge") && !options.has("build-only");
    engines.push_back(is_netlist(job.engine) && !runs ? EngineKind::netlist_cpu : job.engine);
  }
  RunSettings settings{read_workspace(options, engines), golden_engine(), read_jobs(options)};
  const std::vector<Task> tasks = schedule(plan, settings.workspace, shard);
  if (options.has("build-only")) {
    build_designs(tasks, settings, options.has("with-replays"));
    team.finish();
    fmt::print("{} has the designs of {}\n", Cache{settings.workspace.cache}.folder().string(),
               plan.path.string());
    return agreed;
  }
  if (options.has("with-replays")) throw InputError{"--with-replays needs --build-only"};

  const Authority authority = read_authority(options, plan);
  settings.reference = authority.reference;
  BlockResults results;
  if (options.has("merge")) {
    MergedShards merged = merge_shards(folder);
    results = std::move(merged.results);
    shard.count = merged.count;
  } else {
    refuse_empty_checks(plan, authority);
    results = run_shard(options, tasks, settings, StateFolder{folder, shard, team}, team);
  }
  team.finish();
  if (team.rank() != 0) return agreed;

  const Summary summary = summarise(tasks, results, authority.record);
  RegressReport report{plan, summary, shard, authority.description, "", stopwatch.seconds()};
  report.explanation = explain_first_mismatch(summary, settings, {invocation.program, folder});
  print_regress(report);
  if (const auto path = options.text("json")) write_regress_json(*path, report);
  if (const auto path = options.text("junit")) write_regress_junit(*path, report);
  if (const auto path = options.text("record")) {
    if (summary.status == Status::passed) {
      write_record(*path, tasks, results);
    } else {
      notice("no record is written, since the plan did not pass");
    }
  }
  if (summary.status == Status::failed) return mismatched;
  return summary.status == Status::incomplete ? bad_input : agreed;
}

}  // namespace

Command regress_command() {
  return {
      "regress",
      "run a plan of many jobs against the GPU, or against its record",
      {"regress [PLAN] [OPTION...]"},
      "PLAN is smoke (the default), full, or a file with a verify or digest job on each line.\n"
      "With a GPU every result is compared with the CUDA reference. Without one it is compared\n"
      "with cpu, and every block's digest with PLAN.record, which a GPU made. Under mpirun the\n"
      "ranks share the blocks.",
      {{"against", "WHAT", "gpu, cpu or a record (default: gpu, else PLAN.record, else cpu)"},
       {"record", "FILE", "if the plan passes, write the GPU's digests"},
       {"out", "DIR", "where journals and a mismatch's files go (default: axfp-regress)"},
       {"resume", "", "go on from the blocks that are finished there"},
       {"shard", "I/N", "do only part I of N, from 1"},
       {"merge", "", "run nothing, and judge the plan by the shards' journals there"},
       {"build-only", "", "only fill the cache, for a host that lacks Verilator and Yosys"},
       {"with-replays", "", "with that: also build what explains a mismatch"},
       rtl_dir_option,
       cache_option,
       jobs_option,
       json_option,
       junit_option},
      {"regress", "regress full --junit full.xml", "regress my.plan --record my.record",
       "regress full --shard 3/8 --out runs --resume", "regress full --merge --out runs"},
      run_regress};
}

}  // namespace axfp::cli
