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

RegressSettings read_regress_settings(const Options& options) {
  refuse_words_after(options, 1);
  options.at_most_one_of({"merge", "resume", "build-only"});
  options.at_most_one_of({"merge", "shard", "record", "build-only"});
  options.at_most_one_of({"against", "record", "build-only"});
  if (options.has("with-replays") && !options.has("build-only"))
    throw InputError{"--with-replays needs --build-only"};

  RegressSettings settings{.rtl = read_rtl_dir(options),
                           .shard = read_shard(options),
                           .run_name = options.text("run").value_or(""),
                           .new_record = options.text("record")};
  if (!options.positionals().empty()) settings.plan = options.positionals().front();
  settings.folder = options.text("out").value_or(settings.folder);
  if (options.has("resume")) settings.action = RegressSettings::Action::resume;
  if (options.has("merge")) settings.action = RegressSettings::Action::merge;
  if (const auto name = options.text("against"); name == "gpu" || name == "cpu") {
    settings.against = parse_engine(*name);
  } else if (name) {
    settings.against = fs::path{*name};
  }
  return settings;
}

void write_reports(const RegressResult& result, const Options& options) {
  if (const auto path = options.text("json"))
    reports::write_json(*path, reports::regress_json(result));
  if (const auto path = options.text("junit")) write_file(*path, reports::regress_junit(result));
}

ExitStatus run_regress(const Invocation& invocation) {
  const Options& options = invocation.options;
  const Context& context = invocation.context;
  const RegressSettings settings = read_regress_settings(options);
  require_writable_reports(options);
  if (options.has("build-only")) {
    const fs::path plan = build_plan(settings, options.has("with-replays"), context);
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
                  options);
    throw;
  }
  if (!result) return agreed;
  fmt::print("{}", reports::regress_text(*result, invocation.program));
  write_reports(*result, options);
  if (result->summary.status == Status::failed) return mismatched;
  return result->summary.status == Status::incomplete ? bad_input : agreed;
}

}  // namespace

Command regress_command() {
  return {
      "regress",
      "run a plan of many jobs against the GPU, or against its record",
      {"regress [PLAN] [OPTION...]"},
      "PLAN is smoke (the default), full, or a file with a verify or digest job on each line.\n"
      "With a GPU every result is compared with the CUDA reference. Without one it is compared\n"
      "with cpu, and every block's digest with PLAN.record, which a GPU made from cpu's own\n"
      "source. Under mpirun the ranks share the blocks.",
      {{"against", "WHAT", "gpu, cpu or a record (default: gpu, else PLAN.record, else cpu)"},
       {"record", "FILE", "if the plan passes, write the GPU's digests"},
       {"out", "DIR", "where journals and a mismatch's files go (default: axfp-regress)"},
       {"resume", "", "go on from the blocks that are finished there"},
       {"shard", "I/N", "do only part I of N, from 1"},
       {"merge", "", "run nothing, and judge the plan by the shards' journals there"},
       {"run", "NAME", "count only blocks of the run of that name, such as a CI job's number"},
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
