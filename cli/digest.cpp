#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/reports/measure_report.hpp"
#include "cli/reports/report_files.hpp"
#include "design/rounding_options.hpp"
#include "design/stimulus_options.hpp"
#include "import/loader/dut_loader.hpp"

namespace axfp::cli {
namespace {

ExitStatus run_digest(const Invocation& invocation) {
  const Options& options = invocation.options;
  require_one_direction(invocation.options, "digest");
  const auto [requested, modes] = read_request(invocation);
  const Design design = restricted_to_modes(requested, {modes.base}, invocation.context);
  refuse_words_after(options, 1);
  const DigestSettings settings{design, modes.base, read_stimulus_choice(options, SpaceStimulus{}),
                                read_engine(options)};
  require_writable_reports(options);

  const DigestResult result = digest(settings, invocation.context);
  fmt::print("{}", reports::digest_text(design, result));
  if (const auto path = options.text("json"))
    reports::write_json(*path, reports::digest_json(design, result));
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
