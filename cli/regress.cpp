// axfp regress: runs a plan of many jobs against the GPU, or against its record.
#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/reports/regress_report.hpp"
#include "cli/reports/report_files.hpp"
#include "support/cache.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp::cli {
namespace {

/// I/N.
struct ShardNumber {
  using Value = std::pair<std::uint64_t, std::uint64_t>;

  static Value parse(const AnyOption& option, const std::string& text) {
    const Words parts = split(text, '/');
    const std::uint64_t number = parse_number(parts.front()).value_or(0);
    const std::uint64_t count = parse_number(parts.back()).value_or(0);
    if (parts.size() != 2 || number == 0 || number > count)
      throw InputError{"{} takes I/N, with I from 1 to N, not '{}'", option.flag(), excerpt(text)};
    return {number, count};
  }
};

/// A golden reference, or a record's file.
struct ReferenceName {
  using Value = std::variant<EngineKind, fs::path>;

  static Value parse(const AnyOption& /*option*/, const std::string& text) {
    return text == "gpu" || text == "cpu" ? Value{parse_engine(text)} : fs::path{text};
  }
};

struct RegressRequest {
  Option<ReferenceName> against{"against", "WHAT",
                                "gpu, cpu or a record (default: gpu, else PLAN.record, else cpu)"};
  ReportOption record{"record", "if the plan passes, write the GPU's digests"};
  OutOption out{"DIR", "where journals and a mismatch's files go (default: axfp-regress)"};
  Switch resume{"resume", "go on from the blocks that are finished there"};
  Option<ShardNumber> shard{"shard", "I/N", "do only part I of N, from 1"};
  Switch merge{"merge", "run nothing, and judge the plan by the shards' journals there"};
  Option<AnyText> run{"run", "NAME",
                      "count only blocks of the run of that name, such as a CI job's number"};
  Switch build_only{"build-only", "only fill the cache, for a host that lacks Verilator and Yosys"};
  Switch with_replays{"with-replays", "with that: also build what explains a mismatch"};
  RtlDirOption rtl_dir;
  CacheOption cache;
  JobsOption jobs;
  JsonOption json;
  JunitOption junit;
  std::string plan = RegressSettings{}.plan;

  void complete(const Words& positionals) {
    refuse_words_after(positionals, 1);
    if (!positionals.empty()) plan = positionals.front();
    at_most_one_of(merge, resume, build_only);
    at_most_one_of(merge, shard, record, build_only);
    at_most_one_of(against, record, build_only);
    require_beside(with_replays, build_only);
  }
  bool operator==(const RegressRequest&) const = default;
};

RegressSettings load_regress_settings(const RegressRequest& request, const Context& context) {
  RegressSettings settings{.plan = request.plan,
                           .rtl = request.rtl_dir.load(context),
                           .run_name = request.run.value_or(""),
                           .against = request.against.value(),
                           .new_record = request.record.value()};
  settings.folder = request.out.value_or(settings.folder);
  if (request.shard)
    settings.shard = {request.shard->first, request.shard->second, /*is_asked_for=*/true};
  if (request.resume) settings.action = RegressSettings::Action::resume;
  if (request.merge) settings.action = RegressSettings::Action::merge;
  return settings;
}

void write_reports(const RegressResult& result, const RegressRequest& request) {
  if (request.json) reports::write_json(*request.json, reports::regress_json(result));
  if (request.junit) write_file(*request.junit, reports::regress_junit(result));
}

ExitStatus run_regress(const RegressRequest& request, const Invocation& invocation) {
  const Context& context = invocation.context;
  const RegressSettings settings = load_regress_settings(request, context);
  request.json.check_writable();
  request.junit.check_writable();
  if (request.build_only) {
    const fs::path plan = build_plan(settings, bool{request.with_replays}, context);
    fmt::print("{} has the designs of {}\n", Cache{context.cache}.folder().string(), plan.string());
    return agreed;
  }

  std::optional<RegressResult> result;
  try {
    result = regress(settings, context);
  } catch (const RtlError& error) {
    write_reports({.plan = std::make_shared<const Plan>(Plan{.path = settings.plan}),
                   .summary = {.status = Status::failed},
                   .fault = error.what()},
                  request);
    throw;
  }
  if (!result) return agreed;
  fmt::print("{}", reports::regress_text(*result, invocation.program));
  write_reports(*result, request);
  if (result->summary.status == Status::failed) return mismatched;
  if (result->summary.undecided_proof() != nullptr) return undecided;
  return result->summary.status == Status::incomplete ? bad_input : agreed;
}

}  // namespace

Command regress_command() {
  return {
      {"regress",
       "run a plan of many jobs against the GPU, or against its record",
       {"regress [PLAN] [OPTION...]"},
       "PLAN is smoke (the default), full, or a file with a verify, prove or digest job on each "
       "line.\n"
       "With a GPU every result is compared with the CUDA reference. Without one it is compared\n"
       "with cpu, and every block's digest with PLAN.record, which a GPU made from cpu's own\n"
       "source. Under mpirun the ranks share the blocks.",
       {"regress", "regress full --junit full.xml", "regress my.plan --record my.record",
        "regress full --shard 3/8 --out runs --resume", "regress full --merge --out runs"}},
      run_regress};
}

}  // namespace axfp::cli
