#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/lut_source.hpp"
#include "reports/lut_report.hpp"
#include "reports/report_files.hpp"

namespace axfp::cli {
namespace {

ExitStatus run_lut_info(const Invocation& invocation) {
  const Options options = lut_options(invocation);
  const LutInfoSettings settings{options.number("samples", 1, LutInfoSettings::max_samples)};
  const LutSource source = read_lut_source(options, invocation.context);
  require_writable_reports(options);
  const LutInfo info = measure_lut(source, settings, invocation.context);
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
            {{"samples", "N", "at most this many pairs (default: all up to 2^32, else 2^24)"},
             json_option}}),
      {"lut info MBM_7.bin", "lut info --core-rtl my8x8.v --core-c my8x8.c",
       "lut info mul8s.npy --signed --json figures.json"},
      run_lut_info};
}

}  // namespace axfp::cli
