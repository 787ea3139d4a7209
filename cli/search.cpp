// axfp search: finds small cores for given errors.
#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "analysis/search/search.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/cost_options.hpp"
#include "cli/reports/search_report.hpp"
#include "import/loader/design_loader.hpp"

namespace axfp::cli {
namespace {

struct PositiveNumber {
  using Value = double;

  static Value parse(const AnyOption& option, const std::string& text) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number) ||
        number <= 0) {
      throw InputError{"{} takes plain numbers above 0, not '{}'", option.flag(), excerpt(text)};
    }
    return number;
  }
};

/// The options that decide which cores a search finds, and what they are called. The files that it
/// writes record these.
struct SearchProblemOptions {
  FormatOption format{"the operands', such as bf16, fp16 or fp32"};
  MantOption mant{"fraction bits that the core sees, 2 to 14 (default: as many as it needs)"};
  Option<ParsedBy<search::parse_objective>> cost{
      "cost", "NAME", "what to keep down: the unit's area (default), its energy, or core_area"};
  OutFormatOption out_format{"of the unit (default: fp32)"};
  Switch no_flags{"no-flags", "the unit has no flags"};
  EnergyOptions energy;
  Option<ParsedBy<search::parse_figure>> figure{
      "figure", "NAME", "of the relative error: mred (default), rms or max_rel"};
  Option<CommaSeparated<PositiveNumber>> levels{
      "levels", "RATIO,...", "find a core for each of these errors (default: steps of about 1.5)"};
  Option<PositiveNumber> max_bias{"max-bias", "RATIO", "a bound on the mean signed relative error"};
  Option<PositiveNumber> max_rel{"max-rel", "RATIO",
                                 "on the largest relative error (default: 12 times the level)"};
  Option<SmallCount<1, 1000>> max_depth{"max-depth", "N", "on core_delay, in gates"};
  OperandsOption operands{"the error on your own data: .npy or text, pairs or one column"};
  SeedOption seed{"(default: 1)"};
  Option<SmallCount<1, SearchSettings::max_chains>> chains{
      "chains", "N", "cores that are annealed side by side (default: 32)"};
  Option<SmallCount<1, SearchSettings::max_finalists>> finalists{
      "finalists", "N", "cores of each level that are synthesised, to keep the best (default: 6)"};
  Option<AnyText> name{"name", "PREFIX", "of the modules and files (default: the format's name)"};
  CoreOption core{"a shipped core to start from"};
  CodeOptions code;
  ModuleOptions module;

  bool operator==(const SearchProblemOptions&) const = default;
};

struct SearchRequest {
  const Unit* unit = nullptr;
  OutOption out{"DIR", "for the cores, search.json and the sweep's files"};
  ForceOption force;
  Option<PositiveNumber> time{"time", "SECONDS", "search for so long"};
  Option<Count<1>> evaluations{"evaluations", "N",
                               "search until so many in all, which repeats a run"};
  SearchProblemOptions problem;
  NoAreaOption no_area{"skip synthesis and the report: choose cores by estimate"};
  Switch no_report{"no-report", "skip the report"};
  NoVerifyOption no_verify{"skip the report's check of each row's RTL"};
  EngineOption engine{"cpu or gpu (default: gpu if one works and M is 9 or more)"};
  CacheOption cache;
  JobsOption jobs;

  void complete(const Words& positionals) {
    require_given(out);
    unit = only_unit(positionals);
    if (!problem.code.rtl) problem.module.liberty.clear();
    if (problem.cost.value() != search::Objective::energy) return;
    if (no_area) throw InputError{"--cost energy needs synthesis, which --no-area skips"};
    problem.energy.power.set(true);
  }
  bool operator==(const SearchRequest&) const = default;
};

search::Goal goal_of(const SearchProblemOptions& options) {
  search::Goal goal{.objective = options.cost.value_or(search::Objective::area),
                    .figure = options.figure.value_or(search::Figure::mred),
                    .levels = options.levels.value_or({}),
                    .max_bias = options.max_bias.value(),
                    .max_rel = options.max_rel.value(),
                    .max_depth = options.max_depth.value()};
  std::ranges::sort(goal.levels);
  return goal;
}

/// With a result that holds the core's whole product, unless the options say otherwise.
Design load_searched_design(const SearchRequest& request, const Context& context) {
  const SearchProblemOptions& problem = request.problem;
  const DesignRequest asked{.unit = request.unit,
                            .format = problem.format,
                            .out_format = problem.out_format,
                            .core = {problem.core, problem.mant},
                            .no_flags = problem.no_flags,
                            .code = problem.code,
                            .module = problem.module};
  Design design = DesignLoader{context}.load(asked).design;
  if (!problem.out_format) design.out_format = design.format.exponent_bits > 8 ? fp64 : fp32;
  if (!problem.mant && design.core.is_built_in())
    design.core = {design.core.kind(), std::min(design.core.mant(), GateCore::max_mant)};
  return design;
}

/// The options with which a sweep reproduces a row of the search's report.
Words row_words(const SearchRequest& request) {
  PopulationOptions population{request.problem.operands};
  if (population.operands) population.samples.set(search::PairList::max_counted);
  OutOption out = request.out;
  out.set(*request.out / "row");
  return words_of(request.problem.energy, population, out);
}

ExitStatus run_search(const SearchRequest& request, const Invocation& invocation) {
  const SearchProblemOptions& problem = request.problem;
  SearchSettings settings{.design = load_searched_design(request, invocation.context),
                          .goal = goal_of(problem),
                          .seed = problem.seed.value_or(default_seed),
                          .seconds = request.time.value(),
                          .evaluations = request.evaluations.value(),
                          .engine = request.engine.here(),
                          .synthesises = !request.no_area,
                          .reports = !request.no_report,
                          .verifies = !request.no_verify,
                          .folder = *request.out,
                          .prefix = problem.name.value_or(""),
                          .command = shell_line(Words{"axfp", "search", "mul"} + words_of(problem)),
                          .shared_words = row_words(request)};
  settings.narrows =
      !problem.mant && settings.design.core.mant() > search::PairList::max_listed_mant;
  settings.cost = load_cost_settings({problem.energy}, *request.out, invocation.context);
  settings.chains = problem.chains.value_or(settings.chains);
  settings.finalists = problem.finalists.value_or(settings.finalists);
  if (problem.operands) settings.operands.emplace(*problem.operands, invocation.context);

  const SearchResult result = search_cores(settings, invocation.context);
  fmt::print("{}", reports::search_text(result));
  return !result.report || result.report->passed() ? agreed : mismatched;
}

}  // namespace

Command search_command() {
  return {
      {"search",
       "find small cores for given errors",
       {"search mul --format FORMAT --time SECONDS --out DIR [OPTION...]"},
       "Finds the core with the smallest unit at each level of error, as Verilog and C.\n"
       "Then it sweeps them beside the built-in cores, which takes more time. --core-rtl gives a\n"
       "core to start from. Run it again on the same folder to go on.",
       {"search mul --format bf16 --time 300 --out out/",
        "search mul --format fp32 --no-flags --cost energy --liberty osu018 --time 600 --out out/",
        "search mul --format fp16 --levels 0.001,0.01 --max-bias 0.0001 --time 60 --out out/",
        "search mul --format bf16 --core-rtl mine.v --operands weights.npy --time 60 --out out/"}},
      run_search};
}

}  // namespace axfp::cli
