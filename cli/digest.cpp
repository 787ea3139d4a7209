// axfp digest: sums every result of an input space into 64 bits.
#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/design_source.hpp"
#include "cli/reports/measure_report.hpp"
#include "cli/reports/report_files.hpp"
#include "import/loader/dut_loader.hpp"

namespace axfp::cli {
namespace {

struct DigestRequest {
  DesignRequest design;
  StimulusOptions stimulus;
  EngineOption engine{golden_engine_help};
  RtlDirOption rtl_dir;
  CacheOption cache;
  JobsOption jobs;
  JsonOption json;

  void complete(const Words& positionals) {
    design.unit = only_unit(positionals);
    require_one_direction(design.rounding, "digest");
  }
  bool operator==(const DigestRequest&) const = default;
};

ExitStatus run_digest(const DigestRequest& request, const Invocation& invocation) {
  const Context& context = invocation.context;
  const StimulusChoice stimulus = stimulus_choice(request.stimulus, SpaceStimulus{});
  const auto [loaded, modes] =
      DesignSource{request.rtl_dir, context, load_settings(request.engine)}.load(request.design);
  const Design design = restricted_to_modes(loaded, {modes.base}, context);
  request.json.check_writable();

  const DigestResult result =
      digest({design, modes.base, stimulus, request.engine.here()}, context);
  fmt::print("{}", reports::digest_text(design, result));
  if (request.json) reports::write_json(*request.json, reports::digest_json(design, result));
  return agreed;
}

}  // namespace

Command digest_command() {
  return {
      {"digest",
       "sum every result of an input space into 64 bits",
       {"digest UNIT [OPTION...]"},
       "Prints the digest of the whole input space, of a range or of random operations, in one\n"
       "mode. The digests of a space's parts add up to its own, modulo 2^64.",
       {"digest mul --format bf16 --core mbm --round up --denorm allow",
        "digest cosh --algo intel-ep", "digest mul --format e4m3fn --engine rtl",
        "digest mul --space significands --range 0:0x100000000"}},
      run_digest};
}

}  // namespace axfp::cli
