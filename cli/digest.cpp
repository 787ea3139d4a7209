#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/reports.hpp"
#include "cli/stimulus_options.hpp"
#include "support/progress.hpp"
#include "verification/digest_job.hpp"

namespace axfp::cli {
namespace {

ExitStatus run_digest(const Invocation& invocation) {
  const Options& options = invocation.options;
  const auto [design, open_modes] = read_request(options);
  refuse_words_after(options, 1);
  const ModeSet mode{open_modes.base};
  const GeneratedStimulus generated = read_generated_stimulus(options, design, mode);
  const int jobs = read_jobs(options);
  require_writable_reports(options);
  const EngineKind kind = engine_or_golden(options);
  const Workspace workspace = read_workspace(options, {kind});

  const Stopwatch stopwatch;
  const std::uint64_t digest =
      run_digest(kind, design, workspace, generated.stimulus, generated.range, jobs);
  fmt::print("{:016x}  {}: {}, on {} in {}\n", digest, describe(design, mode),
             generated.description, describe(kind), format_duration(stopwatch.seconds()));
  if (const auto path = options.text("json")) {
    write_digest_json(*path, design, generated, kind, digest);
  }
  return agreed;
}

}  // namespace

Command digest_command() {
  return {"digest",
          "sum every result of an input space into 64 bits",
          {"digest UNIT [OPTION...]"},
          "Prints the digest of the whole input space, of a range or of random operations, in one\n"
          "mode. The digests of a space's parts add up to its own, modulo 2^64.",
          join({design_option_specs(),
                generated_stimulus_specs(),
                {golden_engine_option, rtl_dir_option, cache_option, jobs_option, json_option}}),
          {"digest mul --format bf16 --core mbm --round up --denorm allow",
           "digest cosh --algo intel-ep", "digest mul --format e4m3fn --engine rtl",
           "digest mul --space significands --range 0:0x100000000"},
          run_digest};
}

}  // namespace axfp::cli
