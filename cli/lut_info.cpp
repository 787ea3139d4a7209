#include <fmt/format.h>

#include "analysis/cost/core_cost.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/cost_options.hpp"
#include "cli/lut_source.hpp"
#include "cli/reports/lut_report.hpp"
#include "cli/reports/report_files.hpp"

namespace axfp::cli {
namespace {

std::optional<Cost> read_multiplier_cost(const Options& options, const Context& context) {
  if (cost_words(options).empty()) return std::nullopt;
  if (!options.has("core-rtl")) {
    throw InputError{
        "{} needs the multiplier's gates: give its Verilog with --core-rtl. For a table or a "
        "built-in core, use axfp sweep",
        cost_words(options).front()};
  }
  return obtain_multiplier_cost(read_core_settings(options), read_cost_settings(options, context),
                                context);
}

ExitStatus run_lut_info(const Invocation& invocation) {
  const Options options = lut_options(invocation);
  const LutInfoSettings settings{options.number("samples", 1, LutInfoSettings::max_samples)};
  const LutSource source = read_lut_source(options, invocation.context);
  require_writable_reports(options);
  std::optional<Cost> cost = read_multiplier_cost(options, invocation.context);
  LutInfo info = measure_lut(source, settings, invocation.context);
  info.cost = std::move(cost);
  fmt::print("{}", reports::lut_info_text(source, info));
  if (const auto path = options.text("json"))
    reports::write_json(*path, reports::lut_info_json(source, info));
  return source.forms_differ ? mismatched : agreed;
}

}  // namespace

Command lut_info_command() {
  return {
      "lut info",
      "show the kind, M and error of a table or of your own core",
      {"lut info FILE [OPTION...]", "lut info --core-rtl FILE [--core-c FILE] [OPTION...]"},
      "Shows the relative error of the products. For an integer multiplier it also shows the mean\n"
      "and worst absolute error, the mean square error, the error probability, and the mean and\n"
      "worst relative error. With two forms it says whether they agree.",
      join({lut_source_specs(),
            energy_option_specs(),
            {{"samples", "N", "at most this many pairs (default: all up to 2^32, else 2^24)"},
             json_option}}),
      {"lut info MBM_7.bin", "lut info --core-rtl my8x8.v --core-c my8x8.c",
       "lut info --core-rtl my8x8.v --power --liberty osu018",
       "lut info mul8s.npy --signed --json figures.json"},
      run_lut_info};
}

}  // namespace axfp::cli
