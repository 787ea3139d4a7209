#include "analysis/search/search.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "analysis/search/comparison.hpp"
#include "analysis/search/state_file.hpp"
#include "analysis/search/users_inputs.hpp"
#include "gpu/status.hpp"
#include "import/rtl/yosys_tool.hpp"
#include "support/earlier_outputs.hpp"
#include "support/files.hpp"
#include "support/output_folder.hpp"
#include "support/progress.hpp"
#include "support/run_files.hpp"

namespace axfp {
namespace {

using namespace search;

constexpr const char* state_name = "search.json";
constexpr double seconds_between_saves = 5;
/// With fewer pairs, the CPU has evaluated a core before a GPU kernel would have started.
constexpr std::size_t fewest_pairs_for_gpu = std::size_t{1} << 18;

bool is_identifier(const std::string& text) {
  const auto is_allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !text.empty() && text.size() <= 64 && std::ranges::all_of(text, is_allowed) &&
         std::isalpha(static_cast<unsigned char>(text.front())) != 0;
}

void require_searchable(const SearchSettings& settings) {
  const Design& design = settings.design;
  validate(design);
  if (design.unit->name != "mul") {
    throw InputError{"search takes only mul, not {}: the cores that it finds fit any unit",
                     design.unit->name};
  }
  if (const int mant = design.core.mant(); mant < GateCore::min_mant || mant > GateCore::max_mant) {
    throw InputError{"search takes M from {} to {}, not {}", GateCore::min_mant, GateCore::max_mant,
                     mant};
  }
  if (design.user_core ? !has_verilog_core(design) : design.core.kind() != CoreKind::exact)
    throw InputError{"a search starts only from gates: give --core-rtl, or a shipped --core"};
  if (!settings.seconds && !settings.evaluations)
    throw InputError{"say when to stop, with --time SECONDS or --evaluations N"};
  if (settings.chains < 1 || settings.finalists < 1)
    throw InputError{"a search needs a chain and a finalist at least"};
  if (settings.engine && settings.engine != EngineKind::cpu && settings.engine != EngineKind::gpu)
    throw InputError{"a search runs on cpu or gpu"};
  if (!settings.prefix.empty() && !is_identifier(settings.prefix)) {
    throw InputError{"--name takes a letter and up to 63 more letters, digits and _, not '{}'",
                     excerpt(settings.prefix)};
  }
}

void add_start(const SearchSettings& settings, Problem& problem, const Context& context) {
  const UserCore& core = *settings.design.user_core;
  const GateCore gates = gates_of(core, context);
  problem.start = core.most_leading_zeros == 0 ? gates : clamped(gates);

  Goal& goal = problem.goal;
  const ErrorFigures figures =
      evaluated(*problem.start, *make_cpu_evaluator(problem.pairs), problem.pairs, goal).figures;
  const double level = (std::ceil(figures[goal.figure] / Goal::millionth) + 1) * Goal::millionth;
  if (settings.goal.levels.empty() && level >= Goal::finest_level &&
      level <= Goal::coarsest_level) {
    const auto place = std::ranges::lower_bound(goal.levels, level - Goal::millionth / 2);
    if (place == goal.levels.end() || *place > level + Goal::millionth / 2)
      goal.levels.insert(place, level);
  }
  if (!goal.admits(figures, std::max(level, Goal::finest_level))) {
    context.notice(fmt::format(
        "warning: {} is outside the bounds at its own level, so it may be of no help there: its "
        "bias is {:.3g} and its max_rel {:.3g}. See --max-bias and --max-rel",
        core.name, figures.bias, figures.max_rel));
  }
}

Problem problem_of(const SearchSettings& settings, const Context& context) {
  const Design& design = settings.design;
  Problem problem{
      .goal = settings.goal,
      .pairs = settings.operands
                   ? pairs_of(*settings.operands, design, sampling_of(settings), context)
                   : uniform_pairs(design.format.fraction_bits, design.core.mant()),
      .seed = settings.seed};
  Goal& goal = problem.goal;
  if (goal.levels.empty()) goal.levels = usual_levels(goal.figure, design.core.mant());
  validate(goal);
  if (design.user_core) add_start(settings, problem, context);
  problem.chains = std::max<std::size_t>(settings.chains, goal.levels.size());
  return problem;
}

class SearchRun {
 public:
  SearchRun(const SearchSettings& settings, const Context& context)
      : settings_{settings},
        context_{context},
        problem_{problem_of(settings, context)},
        state_{problem_, static_cast<std::size_t>(settings.finalists)},
        folder_{settings.folder, "search", may_replace_users_files(), context},
        evaluators_{[this] {
          return result_.engine == EngineKind::gpu ? make_gpu_evaluator(problem_.pairs)
                                                   : make_cpu_evaluator(problem_.pairs);
        }} {
    result_.pairs = problem_.pairs.all().size();
    result_.engine = settings.engine.value_or(
        result_.pairs >= fewest_pairs_for_gpu ? golden_engine() : EngineKind::cpu);
    if (result_.engine == EngineKind::gpu) require_gpu();
  }

  SearchResult run() {
    OutputFolder report = open_sweep_folder(settings_.folder, context_);
    if (settings_.synthesises && settings_.reports) claim_sweep_files(report);
    resume();
    // Remove an earlier report, since its cores are about to be replaced.
    report.remove_stale();
    explore();
    if (settings_.synthesises && find_yosys(context_)) {
      write(choose_by_synthesis(state_.front, problem_.goal, settings_, context_));
      if (settings_.reports && !result_.cores.empty())
        result_.report = compare_cores(result_, settings_, context_);
    } else if (settings_.synthesises) {
      context_.notice(
          "there is no Yosys (see axfp doctor), so the cores are chosen by estimate and not "
          "measured. The same command on this folder does that where there is one");
    }
    // Only --force removes the cores of an earlier search with another --name or other levels.
    if (may_replace_users_files()) folder_.remove_stale();
    note_missing_levels();
    return result_;
  }

 private:
  fs::path state_path() const { return settings_.folder / state_name; }

  void resume() {
    if (found_at(state_path()) == Found::figures) {
      evaluators_.lend(
          [&](Evaluator& evaluator) { read_state(state_path(), problem_, state_, evaluator); });
      context_.notice(fmt::format("resuming after {}", counted(state_.evaluations, "evaluation")));
      if (!state_.is_of_one_objective) {
        context_.notice(
            "this search began with another --cost, so its command alone won't find the same "
            "cores again");
      }
      // The file's whole content has been read and will be written again, so it is safe to replace.
      folder_.assume(state_name, OutputFolder::Origin::unchanged);
    }
    folder_.claim(state_name);
    if (std::cmp_less(problem_.chains, context_.jobs)) {
      context_.notice(
          fmt::format("only {} of {} threads can search: --chains {} would use them all",
                      problem_.chains, context_.jobs, 2 * context_.jobs));
    }
  }

  void explore() {
    const Stopwatch clock;
    // The first round is always finished, since before it there are no cores.
    const auto is_late = [&] {
      return state_.rounds > 0 && clock.seconds() >= settings_.seconds.value_or(HUGE_VAL);
    };
    Stopwatch since_saved;
    while (state_.evaluations < settings_.evaluations.value_or(UINT64_MAX) && !is_late()) {
      const std::optional<Effort> effort =
          run_round(problem_, state_, evaluators_, context_.jobs, is_late);
      if (!effort) break;
      result_.effort += *effort;
      result_.seconds = clock.seconds();
      if (since_saved.seconds() < seconds_between_saves) continue;
      since_saved = {};
      save();
      tell_progress();
    }
    save();
  }

  void save() {
    result_.command = fmt::format("{} --evaluations {}", settings_.command, state_.evaluations);
    folder_.write({{state_name, state_text(problem_, state_, result_.command)}});
    write(choose_by_estimate(state_.front, settings_));
  }

  void write(const Choice& choice) {
    result_.cores = write_cores(
        choice, problem_.goal, settings_.folder,
        settings_.prefix.empty() ? to_string(settings_.design.format) : settings_.prefix,
        result_.command);
    for (const CoreFiles& core : result_.cores) folder_.record({core.verilog, core.c});
  }

  void tell_progress() const {
    Words areas;
    for (const std::vector<EvaluatedCore>& cores : state_.front.finalists())
      areas.push_back(cores.empty() ? "-" : std::to_string(cores.front().area));
    context_.notice(fmt::format("{}, {}; estimated areas {}", format_duration(result_.seconds),
                                counted(state_.evaluations, "evaluation"), fmt::join(areas, " ")));
  }

  /// A core serves every coarser level too, so only the finest can lack one.
  void note_missing_levels() const {
    const std::vector<double>& levels = problem_.goal.levels;
    const auto met = result_.cores.empty() ? levels.end()
                                           : std::ranges::find(levels, result_.cores.front().level);
    if (met == levels.begin()) return;
    context_.notice(fmt::format(
        "warning: no core was found for {} <= {:g}: M may be too small, or a bound too tight",
        to_string(problem_.goal.figure), *(met - 1)));
  }

  const SearchSettings& settings_;
  const Context& context_;
  const Problem problem_;
  State state_;
  OutputFolder folder_;
  Pool<Evaluator> evaluators_;
  SearchResult result_;
};

}  // namespace

SearchResult search_cores(const SearchSettings& settings, const Context& context) {
  require_searchable(settings);
  return SearchRun{settings, context}.run();
}

}  // namespace axfp
