#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/explain.hpp"
#include "engine/design_options.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "verification/error_job.hpp"

namespace axfp::cli {
namespace {

std::string worst_case(const Design& design, const ErrorTally& tally) {
  return fmt::format("{:.2f} at {}", tally.max_ulp, worst_operands(design, tally));
}

std::string total_rows(const Design& design, const ErrorTally& tally, bool sampled) {
  const auto margin = [&](double mean) {
    return sampled ? fmt::format(" +- {:.2g} (95% confidence)", confidence_margin(tally, mean))
                   : "";
  };
  std::string text;
  if (tally.measured > 0) {
    text += row("bias", fmt::format("{:+.6g}{}", tally.bias(), margin(tally.bias())));
    text += row("mred", fmt::format("{:.6g}{}", tally.mred(), margin(tally.mred())));
    text += row("std", fmt::format("{:.6g}", tally.deviation_about(tally.bias())));
    text += row("max_rel", fmt::format("{:.6g}", tally.max_rel));
    text += row("max_ulp", worst_case(design, tally));
    text += row("rounding",
                fmt::format("{:.4g}% are not correctly rounded", 100 * tally.misrounded_share()));
  }
  if (tally.overflowed + tally.flushed + tally.nan > 0) {
    text +=
        row("apart", fmt::format("{} overflowed, {} flushed, {} NaN", with_commas(tally.overflowed),
                                 with_commas(tally.flushed), with_commas(tally.nan)));
  }
  return text;
}

std::string range_rows(const Design& design, const ErrorProfile& profile) {
  std::string text =
      fmt::format("\n  {:<28}{:>14}{:>13}{:>12}  max_ulp\n", "x", "inputs", "bias", "mred");
  ErrorTally undoubled;
  for (const auto& [range, tally] : coarse_ranges(design, profile)) {
    if (tally.measured == 0) continue;
    text += fmt::format("  {:<28}{:>14}{:>+13.3e}{:>12.3e}  {}\n",
                        range_of_values(design.format, range), with_commas(range.count),
                        tally.bias(), tally.mred(), worst_case(design, tally));
    if (range.first != first_doubled_input) undoubled.merge(tally);
  }
  if (design.algo != CoshAlgo::intel_ep) return text;
  return text + fmt::format("\nApart from the two doubled inputs, max_ulp is {}.\n",
                            worst_case(design, undoubled));
}

ExitStatus run_error(const Invocation& invocation) {
  const Options& options = invocation.options;
  const auto [design, modes] = read_request(options);
  refuse_words_after(options, 1);
  const Population population =
      default_population(design, modes.base,
                         options.number("samples", min_sample_count).value_or(default_sample_count),
                         options.number("seed").value_or(default_seed));
  if (!population.is_sampled() && (options.has("samples") || options.has("seed"))) {
    throw InputError{"--samples and --seed do not apply: this measures {}", population.description};
  }
  const int jobs = read_jobs(options);
  const EngineKind kind = engine_or_golden(options);
  const ErrorProfile profile =
      measure_population(kind, design, read_workspace(options, {kind}), population, jobs);

  fmt::print("{}, on {}\n{}{}", describe(design, {modes.base}), describe(kind),
             row("over", population.description),
             total_rows(design, profile.total, population.is_sampled()));
  if (design.unit == Unit::cosh) fmt::print("{}", range_rows(design, profile));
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
