#include <fmt/format.h>

#include <cmath>

#include "analysis/sweep/sweep.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/cost_options.hpp"
#include "cli/reports/sweep_report.hpp"
#include "import/loader/dut_loader.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp::cli {
namespace {

std::optional<double> read_limit(const Options& options, const char* name) {
  const auto text = options.text(name);
  if (!text) return std::nullopt;
  char* end = nullptr;
  const double limit = std::strtod(text->c_str(), &end);
  if (*end != '\0' || !std::isfinite(limit) || limit < 0) {
    throw InputError{
        "--{} takes a plain number of 0 or more, with a decimal point, such as 0.03, not '{}'",
        name, excerpt(*text)};
  }
  return limit;
}

RowSettings read_row_settings(const Invocation& invocation) {
  const Options& options = invocation.options;
  RowSettings settings{.engine = read_engine(options),
                       .verify = !options.has("no-verify"),
                       .area = !options.has("no-area"),
                       .cost = read_cost_settings(options, invocation.context),
                       .sampling = read_sampling(options).value_or(Sampling{})};
  if (const auto path = options.text("operands"))
    settings.operands.emplace(*path, invocation.context);
  return settings;
}

OwnColumnSettings read_own_column_settings(const Options& options) {
  const Words files = options.all("column");
  return {{files.begin(), files.end()},
          options.all("higher-is-better"),
          options.all("lower-is-better")};
}

std::vector<std::string> shared_words(const Options& options) {
  Words words = cost_words(options);
  for (const char* name : {"operands", "samples", "seed", "length", "distribution", "rtl-dir",
                           "no-area", "no-verify"}) {
    if (const auto value = options.text(name)) {
      words.push_back(fmt::format("--{}", name));
      if (!value->empty()) words.push_back(*value);
    }
  }
  // Not the sweep's own folder, whose files one row would replace.
  words.insert(words.end(), {"--out", (fs::path{options.required("out")} / "row").string()});
  return words;
}

std::string command_of(const Invocation& invocation) {
  return "axfp " + shell_line(invocation.words);
}

ExitStatus run_sweep(const Invocation& invocation) try {
  const Options& options = invocation.options;
  const Unit& unit = required_unit(options);
  refuse_words_after(options, 1);
  const fs::path folder = options.required("out");
  SweepSettings settings{expand_grid(unit, options, make_code_loader(invocation.context)),
                         read_row_settings(invocation),
                         {read_limit(options, "max-mred"), read_limit(options, "max-rel"),
                          read_limit(options, "max-ulp")},
                         folder,
                         command_of(invocation),
                         shared_words(options),
                         options.text("baseline"),
                         read_own_column_settings(options)};
  const auto rtl = read_rtl_dir(options);
  for (Point& point : settings.grid.points) point.design.rtl = rtl;

  const SweepResult result = sweep(settings, invocation.context);
  fmt::print("{}\nReport: {}\n", reports::sweep_text(result.sweep), result.report.string());
  return result.passed() ? agreed : mismatched;
} catch (const RtlError& error) {
  // Code that fails as it is loaded gets no row, and an earlier sweep must not seem to vouch for
  // it.
  OutputFolder folder = open_sweep_folder(invocation.options.required("out"), invocation.context);
  write_failed_sweep({.command = command_of(invocation), .fault = error.what()}, folder);
  throw;
}

}  // namespace

Command sweep_command() {
  return {
      "sweep",
      "error against area and delay, over lists of options",
      {"sweep UNIT --out DIR [OPTION...]"},
      "Verifies, measures and synthesises every combination of the design options, each of which\n"
      "takes a list (a,b,c); those that count also take ranges (1..7). Here a design has\n"
      "--stages 0 and --fixed-mode unless you say otherwise. Run it again to resume.",
      join(
          {{{"out", "DIR", "for report.html, sweep.csv, sweep.json, tables and plots"},
            force_option},
           design_option_specs(),
           {{"max-mred", "RATIO", "name the smallest design with at most this mean relative error"},
            {"max-rel", "RATIO", "the same for the largest relative error"},
            {"max-ulp", "N", "the same for the largest error in ulp"},
            {"baseline", "KEY=VALUE,...", "show savings against this row, as in core=exact,mant=7"},
            {"column", "FILE", "your own figures for the rows, as CSV: core,mant,accuracy", true},
            {"higher-is-better", "NAME", "draw the front for such a column", true},
            {"lower-is-better", "NAME", "the same for one that should be low", true},
            operands_option,
            samples_option,
            length_option,
            distribution_option,
            {"seed", "S", "the sample's seed (default: 1)"}},
           cost_option_specs(),
           {{"no-area", "", "skip synthesis"},
            {"no-verify", "", "skip the check of each row's RTL"},
            {"engine", "ENGINE", "model, cpu or gpu (default: gpu if one works, else cpu)"},
            rtl_dir_option,
            cache_option,
            jobs_option}}),
      {"sweep mul --format bf16 --core exact,drum,mitchell,mbm,lmul --mant 1..7 --out out/",
       "sweep mul --format bf16 --core exact,mbm --baseline exact --column accuracy.csv --out out/",
       "sweep cosh --mant 8,12,16,23 --max-ulp 512 --out out/",
       "sweep dot --format bf16 --terms 4,8 --align 12,16 --core exact,mitchell --out out/",
       "sweep mul --core mbm --mant 7 --lut MIT_7.bin --operands weights.npy --no-area --out out/"},
      run_sweep};
}

}  // namespace axfp::cli
