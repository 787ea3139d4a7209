#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "reports/measure_report.hpp"

namespace axfp::cli {
namespace {

ExitStatus run_error(const Invocation& invocation) {
  const Options& options = invocation.options;
  const auto [design, modes] = read_request(invocation);
  refuse_words_after(options, 1);
  const ErrorSettings settings{.design = design,
                               .mode = modes.base,
                               .sampling = read_sampling(options),
                               .engine = read_engine(options)};
  fmt::print("{}",
             reports::error_text(design, modes.base, measure_error(settings, invocation.context)));
  return agreed;
}

}  // namespace

Command error_command() {
  return {
      "error",
      "measure one design's error against the true values",
      {"error UNIT [OPTION...]"},
      "Measures the rounded results against the true values of the untruncated operands: for mul\n"
      "on every pair of values in [1, 2), for cosh on every non-negative input with a finite cosh.",
      join({design_option_specs(),
            {samples_option,
             {"seed", "S", "the sample's seed (default: 1)"},
             golden_engine_option,
             rtl_dir_option,
             cache_option,
             jobs_option}}),
      {"error cosh --algo intel-ep --round up", "error mul --format bf16 --core mitchell"},
      run_error};
}

}  // namespace axfp::cli
