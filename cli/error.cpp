#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/reports/measure_report.hpp"
#include "cli/reports/report_files.hpp"
#include "cli/settings.hpp"
#include "design/rounding_options.hpp"
#include "import/loader/dut_loader.hpp"

namespace axfp::cli {

ErrorSettings read_error_settings(const Invocation& invocation) {
  const Options& options = invocation.options;
  require_one_direction(invocation.options, "error");
  const auto [design, modes] = read_request(invocation);
  refuse_words_after(options, 1);
  ErrorSettings settings{.design = restricted_to_modes(design, {modes.base}, invocation.context),
                         .mode = modes.base,
                         .sampling = read_sampling(options),
                         .engine = read_engine(options)};
  if (const auto path = options.text("operands"))
    settings.operands.emplace(*path, invocation.context);
  return settings;
}

namespace {

ExitStatus run_error(const Invocation& invocation) {
  const ErrorSettings settings = read_error_settings(invocation);
  require_writable_reports(invocation.options);

  const ErrorResult result = measure_error(settings, invocation.context);
  fmt::print("{}", reports::error_text(settings.design, settings.mode, result));
  if (const auto path = invocation.options.text("json"))
    reports::write_json(*path, reports::error_json(settings.design, settings.mode, result));
  return agreed;
}

}  // namespace

Command error_command() {
  return {
      "error",
      "measure one design's error against the true values",
      {"error UNIT [OPTION...]"},
      "Measures the rounded results against the true values of the untruncated operands: for mul\n"
      "on every pair of values in [1, 2), for cosh on every non-negative input with a finite "
      "cosh.\n"
      "For dot it measures sums of --length products, relative to the sum of their magnitudes.\n"
      "A --dut is measured at every exponent and sign, unless those do not change its error.",
      join({design_option_specs(),
            {operands_option,
             samples_option,
             length_option,
             distribution_option,
             {"seed", "S", "the sample's seed (default: 1)"},
             golden_engine_option,
             rtl_dir_option,
             cache_option,
             jobs_option,
             json_option}}),
      {"error cosh --algo intel-ep --round up", "error mul --format bf16 --core mitchell",
       "error mul --format bf16 --core mbm --operands weights.npy --json error.json",
       "error dot --like hopper --format bf16 --core mitchell --length 1024"},
      run_error};
}

}  // namespace axfp::cli
