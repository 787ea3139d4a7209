#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "analysis/search/search.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/reports/search_report.hpp"
#include "import/loader/dut_loader.hpp"

namespace axfp::cli {
namespace {

double positive_number(std::string_view option, const std::string& text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number) ||
      number <= 0) {
    throw InputError{"--{} takes plain numbers above 0, not '{}'", option, excerpt(text)};
  }
  return number;
}

std::optional<double> read_positive(const Options& options, std::string_view name) {
  const auto text = options.text(name);
  return text ? std::optional{positive_number(name, *text)} : std::nullopt;
}

search::Goal read_goal(const Options& options) {
  search::Goal goal{.figure = search::parse_figure(options.text("figure").value_or("mred")),
                    .max_bias = read_positive(options, "max-bias"),
                    .max_rel = read_positive(options, "max-rel"),
                    .max_depth = options.small_number("max-depth", 1, 1000)};
  if (const auto levels = options.text("levels")) {
    for (const std::string& level : split(*levels, ','))
      goal.levels.push_back(positive_number("levels", level));
    std::ranges::sort(goal.levels);
  }
  return goal;
}

/// With a result that holds the core's whole product, unless the options say otherwise.
Design read_searched_design(const Invocation& invocation) {
  const Options& options = invocation.options;
  Design design = DesignReader{{}, make_code_loader(invocation.context)}
                      .read(required_unit(options), options)
                      .design;
  if (!options.has("out-format")) design.out_format = design.format.exponent_bits > 8 ? fp64 : fp32;
  return design;
}

/// The options that decide which cores it finds, and what they are called.
const OptionSpecs& course_specs() {
  static const OptionSpecs specs =
      join({{{"format", "FORMAT", "the operands', such as bf16 or fp16"},
             {"mant", "M", "fraction bits that the core sees, 2 to 10 (default: all)"},
             {"figure", "NAME", "of the relative error: mred (default), rms or max_rel"},
             {"levels", "RATIO,...",
              "find a core for each of these errors (default: steps of about 1.5)"},
             {"max-bias", "RATIO", "a bound on the mean signed relative error"},
             {"max-rel", "RATIO", "on the largest relative error (default: 12 times the level)"},
             {"max-depth", "N", "on core_delay, in gates"},
             {"operands", "FILE", "the error on your own data: .npy or text, pairs or one column"},
             {"seed", "S", "(default: 1)"},
             {"chains", "N", "cores that are annealed side by side (default: 32)"},
             {"finalists", "N",
              "cores of each level that are synthesised, to keep the best (default: 6)"},
             {"name", "PREFIX", "of the modules and files (default: the format's name)"},
             {"core", "NAME", "a shipped core to start from"}},
            user_core_specs()});
  return specs;
}

std::string course_command(const Options& options) {
  Words words{"search", "mul"};
  for (const OptionSpec& spec : course_specs()) {
    for (const std::string& value : options.all(spec.name)) {
      words.push_back(fmt::format("--{}", spec.name));
      if (!spec.value.empty()) words.push_back(value);
    }
  }
  return "axfp " + shell_line(words);
}

ExitStatus run_search(const Invocation& invocation) {
  const Options& options = invocation.options;
  refuse_words_after(options, 1);
  SearchSettings settings{.goal = read_goal(options),
                          .seed = options.number("seed").value_or(default_seed),
                          .seconds = read_positive(options, "time"),
                          .evaluations = options.number("evaluations", 1),
                          .engine = read_engine(options),
                          .synthesises = !options.has("no-area"),
                          .reports = !options.has("no-report"),
                          .verifies = !options.has("no-verify"),
                          .folder = options.required("out"),
                          .prefix = options.text("name").value_or(""),
                          .command = course_command(options)};
  settings.chains =
      options.small_number("chains", 1, SearchSettings::max_chains).value_or(settings.chains);
  settings.finalists = options.small_number("finalists", 1, SearchSettings::max_finalists)
                           .value_or(settings.finalists);
  settings.design = read_searched_design(invocation);
  if (const auto path = options.text("operands")) {
    settings.operands.emplace(*path, invocation.context);
    settings.shared_words = {"--operands", *path, "--samples",
                             std::to_string(search::PairList::max_counted)};
  }
  settings.shared_words = settings.shared_words + Words{"--out", settings.folder / "row"};

  const SearchResult result = search_cores(settings, invocation.context);
  fmt::print("{}", reports::search_text(result));
  return !result.report || result.report->passed() ? agreed : mismatched;
}

}  // namespace

Command search_command() {
  return {
      "search",
      "find small cores for given errors",
      {"search mul --format FORMAT --time SECONDS --out DIR [OPTION...]"},
      "Looks for the smallest core at each level of error, and leaves each as Verilog and C.\n"
      "Then it sweeps them beside the built-in cores, which takes more time. --core-rtl gives a\n"
      "core to start from. Run it again on the same folder to go on.",
      join({{{"out", "DIR", "for the cores, search.json and the sweep's files"},
             force_option,
             {"time", "SECONDS", "search for so long"},
             {"evaluations", "N", "search until so many in all, which repeats a run"}},
            course_specs(),
            {{"out-format", "FORMAT", "of the units in the report (default: fp32)"},
             {"no-area", "", "skip synthesis and the report: choose cores by estimate"},
             {"no-report", "", "skip the report"},
             {"no-verify", "", "skip the report's check of each row's RTL"},
             {"engine", "ENGINE", "cpu or gpu (default: gpu if one works and M is 9 or more)"},
             cache_option,
             jobs_option}}),
      {"search mul --format bf16 --time 300 --out out/",
       "search mul --format fp16 --levels 0.001,0.01 --max-bias 0.0001 --time 60 --out out/",
       "search mul --format bf16 --core-rtl mine.v --operands weights.npy --time 60 --out out/"},
      run_search};
}

}  // namespace axfp::cli
