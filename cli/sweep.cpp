#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <mutex>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/sweep_table.hpp"
#include "engine/design_options.hpp"
#include "engine/user_core.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"
#include "support/workers.hpp"

namespace axfp::cli {
namespace {

std::optional<double> read_limit(const Options& options, const char* name) {
  const auto text = options.text(name);
  if (!text) return std::nullopt;
  char* end = nullptr;
  const double limit = std::strtod(text->c_str(), &end);
  if (*end != '\0' || !std::isfinite(limit) || limit < 0) {
    throw InputError{"--{} takes a plain number of 0 or more, such as 0.03, not '{}'", name,
                     excerpt(*text)};
  }
  return limit;
}

SweepSettings read_settings(const Options& options, Unit unit) {
  options.at_most_one_of({"no-area", "liberty"});
  SweepSettings settings;
  settings.verify = !options.has("no-verify");
  settings.area = !options.has("no-area");
  settings.samples = options.number("samples", min_sample_count, std::uint64_t{1} << 40)
                         .value_or(default_sample_count);
  settings.seed = options.number("seed").value_or(default_seed);
  if (const auto path = options.text("liberty")) settings.liberty = read_liberty(*path);
  if (const auto path = options.text("operands")) settings.operands.emplace(*path, unit);
  settings.engine = engine_or_golden(options);
  if (settings.engine == EngineKind::rtl || is_netlist(settings.engine))
    throw InputError{"a sweep measures error on gpu, cpu or model"};
  std::vector<EngineKind> engines{settings.engine};
  if (settings.verify || settings.area) engines.push_back(EngineKind::rtl);
  settings.workspace = read_workspace(options, engines);
  return settings;
}

std::vector<std::string> shared_words(const Options& options) {
  std::vector<std::string> words;
  for (const char* name :
       {"operands", "samples", "seed", "liberty", "rtl-dir", "no-area", "no-verify"}) {
    if (const auto value = options.text(name)) {
      words.push_back(fmt::format("--{}", name));
      if (!value->empty()) words.push_back(*value);
    }
  }
  // Not the sweep's own folder, whose files one row would replace.
  words.insert(words.end(), {"--out", (fs::path{options.required("out")} / "row").string()});
  return words;
}

/// Rows are independent, so each thread takes one; the data files follow as they finish.
void fill_rows(const std::vector<Point>& points, const SweepSettings& settings, int jobs,
               const fs::path& folder, Sweep& sweep) {
  const auto threads = static_cast<int>(std::min<std::size_t>(jobs, points.size()));
  const Progress::Silence no_inner_lines;
  const Stopwatch clock;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::vector<std::size_t> finished;
  run_workers(threads, [&](const std::atomic<bool>& stop) {
    for (std::size_t number = next++; number < points.size() && !stop; number = next++) {
      const Stopwatch row_clock;
      Row row = make_row(points[number], settings, (jobs + threads - 1) / threads);
      const std::lock_guard lock{mutex};
      const auto place =
          finished.insert(std::upper_bound(finished.begin(), finished.end(), number), number);
      sweep.rows.insert(sweep.rows.begin() + (place - finished.begin()), std::move(row));
      if (row_clock.seconds() < 0.25) continue;  // It would be as quick to make again.
      write_sweep_data(sweep, folder);
      const auto done = static_cast<double>(finished.size());
      notice(fmt::format(
          "{} of {} done, about {} left", finished.size(), counted(points.size(), "row"),
          format_duration(clock.seconds() / done * (static_cast<double>(points.size()) - done))));
    }
  });
}

void add_notes(const SweepSettings& settings, Sweep& sweep) {
  const auto note = [&](std::string text) {
    if (std::find(sweep.notes.begin(), sweep.notes.end(), text) == sweep.notes.end())
      sweep.notes.push_back(std::move(text));
  };
  for (const Row& row : sweep.rows) {
    const Design& design = row.point.design;
    if (row.verified == Verified::failed) {
      const std::string rtl_dir = settings.workspace.rtl_dir.string();
      note(fmt::format(
          "FAIL: a row has no figures, since its RTL mismatched. See: axfp verify {}{}",
          describe(design), rtl_dir.empty() ? "" : " --rtl-dir " + shell_line({rtl_dir})));
      continue;
    }
    note(fmt::format("Error in {} is over {}, on {}.", to_string(design.format), row.population,
                     sweep.engine));
    if (design.user_core && !design.user_core->has_two_forms) {
      note(
          "A core that came in one form is compared with itself: only the unit around it is "
          "verified.");
    }
    if (row.error.total.apart() > 0) {
      note(
          "Results that overflow, flush, are NaN, or have an operand that is zero or infinite in "
          "the format are counted apart, and are in no error figure.");
    }
    if (row.cost) {
      note(
          fmt::format("Area is in {} and delay in {}, by {}, {}.", row.cost->area_unit,
                      row.cost->delay_unit, row.cost->yosys_version,
                      design.fixed_mode ? "with each row's mode built in" : "with all modes live"));
    } else {
      note(settings.area ? "Area and delay were skipped: Yosys is not in PATH (apt install yosys)."
                         : "Area and delay were skipped (--no-area).");
    }
  }
  note("Power is not measured.");
  note(settings.verify
           ? fmt::format(
                 "A verified row's RTL agreed with the reference on the corner cases and {} more.",
                 with_commas(verified_random_count))
           : "No row's RTL was checked (--no-verify).");
}

ExitStatus run_sweep(const Invocation& invocation) {
  const Options& options = invocation.options;
  const Unit unit = required_unit(options);
  refuse_words_after(options, 1);
  const fs::path folder = options.required("out");
  const Grid grid = expand_grid(unit, options, core_loader(options));
  Sweep sweep{"axfp " + shell_line(invocation.words), shared_words(options)};
  sweep.budget = {read_limit(options, "max-mred"), read_limit(options, "max-rel"),
                  read_limit(options, "max-ulp")};
  sweep.planned_rows = grid.points.size();
  const int jobs = read_jobs(options);
  const SweepSettings settings = read_settings(options, unit);
  sweep.engine = describe(settings.engine);
  require_writable(folder / "report.html");
  for (const std::string& note : grid.notes) notice(note);

  fill_rows(grid.points, settings, jobs, folder, sweep);
  add_notes(settings, sweep);
  const std::string text = sweep_text(sweep);
  sweep.notes.insert(sweep.notes.end(), grid.notes.begin(), grid.notes.end());
  write_sweep_data(sweep, folder);
  fmt::print("{}\nReport: {}\n", text, write_sweep_report(sweep, folder).string());
  const auto failed = [](const Row& row) { return row.verified == Verified::failed; };
  return std::any_of(sweep.rows.begin(), sweep.rows.end(), failed) ? mismatched : agreed;
}

}  // namespace

Command sweep_command() {
  return {
      "sweep",
      "error against area and delay, over lists of options",
      {"sweep UNIT --out DIR [OPTION...]"},
      "Verifies, measures and synthesises every combination of the design options, each of which\n"
      "takes a list (a,b,c); --mant and --stages also take ranges (1..7). Here a design has\n"
      "--stages 0 and --fixed-mode unless you say otherwise. Run it again to resume.",
      join(
          {{{"out", "DIR", "for sweep.csv, sweep.json and report.html"}},
           design_option_specs(),
           {{"max-mred", "RATIO", "name the smallest design with at most this mean relative error"},
            {"max-rel", "RATIO", "the same for the largest relative error"},
            {"max-ulp", "N", "the same for the largest error in ulp"},
            {"operands", "FILE", "measure on your own data: .npy or text, pairs or one column"},
            samples_option,
            {"seed", "S", "the sample's seed (default: 1)"},
            {"liberty", "FILE",
             "area and delay in this cell library, not in transistors and gates"},
            {"no-area", "", "skip synthesis"},
            {"no-verify", "", "skip the check of each row's RTL"},
            {"engine", "ENGINE", "model, cpu or gpu (default: gpu if one works, else cpu)"},
            rtl_dir_option,
            cache_option,
            jobs_option}}),
      {"sweep mul --format bf16 --core exact,drum,mitchell,mbm,lmul --mant 1..7 --out out/",
       "sweep cosh --mant 8,12,16,23 --max-ulp 512 --out out/",
       "sweep mul --core mbm --mant 7 --lut MIT_7.bin --operands weights.npy --no-area --out out/"},
      run_sweep};
}

}  // namespace axfp::cli
