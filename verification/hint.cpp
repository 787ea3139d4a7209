#include "verification/hint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "design/dut.hpp"

namespace axfp {
namespace {

LoadedDesign varied(LoadedDesign loaded, const Variation& variation) {
  Design& design = loaded.design;
  design = variation.applied_to(design);
  if (variation.any_nan) {
    Dut dut = *dut_of(design);
    dut.rule.any_nan = true;
    dut.options.nan.set(NanRule::any);
    design.hardware = std::make_shared<const Dut>(std::move(dut));
  }
  const Mode mode = loaded.modes.base = variation.applied_to(loaded.modes.base);
  design.rules.more_rounding |= needs_more_rounding(mode.rounding);
  if (design.fixed_mode) design.fixed_mode = mode;
  return loaded;
}

std::vector<Expectation> results_of_dut(const Design& design, OperationSpan operations,
                                        const CheckOptions& options) {
  std::vector<Result> results(operations.size());
  make_engine(*std::ranges::find_if(options.engines, reads_rtl), design, options.context)
      ->evaluate(operations, results);
  std::vector<Expectation> observed;
  observed.reserve(results.size());
  for (const Result result : results) observed.push_back({0, result.bits, result.flags});
  return observed;
}

/// The options that gave this verdict, and --ignore for any classes that are still wrong.
std::optional<Hint> hint_from(Words options, const Verdict& verdict, const Hardware& dut) {
  const ClassSet failing = verdict.by_class.failing();
  if (verdict.port_mismatch || (failing & ~special_classes) != 0) return std::nullopt;
  if (failing == 0) return Hint{std::move(options)};
  // Leaving out all that ran would explain nothing.
  if (verdict.mismatches == verdict.checked()) return std::nullopt;
  return Hint{options + Words{"--ignore", class_names(failing | dut.rule.ignored)}, true};
}

/// A unit that is wrong only in special classes may just keep its subnormals.
std::optional<Hint> hint_for_bounds(const LoadedDesign& loaded, const Verdict& verdict,
                                    const Recheck& recheck) {
  const Hardware& dut = *loaded.design.hardware;
  const ClassSet failing = verdict.by_class.failing();
  if ((failing & ~special_classes) == 0 && (failing & class_bit(OperationClass::subnormal)) != 0 &&
      loaded.modes.base.flushes() && !dut.has_ftz_port) {
    const Variation keeping{.denormals = Denormals::allow};
    if (recheck(varied(loaded, keeping)).passed()) return Hint{keeping.options()};
  }
  return hint_from({}, verdict, dut);
}

}  // namespace

std::string describe(const Hint& hint) {
  const std::string options = shell_line(hint.options);
  const std::string cause =
      hint.protocol.empty()
          ? ""
          : fmt::format("The way it was driven explains this: {}.\n", hint.protocol);
  if (!hint.passes)
    return fmt::format("{}If that is meant, run it with {} to see what is left", cause, options);
  return fmt::format(
      "{}{} would pass with {}", cause,
      hint.ignores_more ? "If the unit is not meant to handle those classes, this run" : "This run",
      options);
}

std::optional<Hint> hint_for_file(const Verdict& verdict, const OptionSearch* search) {
  if (verdict.port_mismatch) return std::nullopt;
  if (verdict.in_nans_alone == verdict.mismatches)
    return Hint{Variation{.any_nan = true}.options()};
  if (search == nullptr || verdict.among_engines > 0) return std::nullopt;
  const std::vector<OptionSearch::Candidate> ranking = search->ranking();
  if (ranking.empty() || ranking.front().variation == Variation{}) return std::nullopt;
  return Hint{ranking.front().variation.options()};
}

std::optional<Hint> hint_for_dut(const LoadedDesign& loaded, const Verdict& verdict,
                                 OperationSpan sample, const CheckOptions& options,
                                 const Recheck& recheck) {
  if (verdict.port_mismatch) return std::nullopt;
  const Design& design = loaded.design;
  // The search compares bits, which an approximate unit matches under no options.
  if (match_rule(design).bounds.are_given()) return hint_for_bounds(loaded, verdict, recheck);
  OptionSearch search{variations_for_dut(design, loaded.modes.base), match_rule(design),
                      EngineKind::cpu};
  search.try_on(design, sample, results_of_dut(design, sample, options));
  const std::vector<OptionSearch::Candidate> ranking = search.ranking();

  // Each try is a whole run, so there are few.
  constexpr std::size_t most_tries = 3;
  std::optional<Hint> partial;
  for (std::size_t k = 0;
       k < std::min(ranking.size(), most_tries) && (k == 0 || ranking[k].wrong == 0); ++k) {
    const Variation& variation = ranking[k].variation;
    const Words changes = variation.options();
    if (changes.empty()) break;
    options.context.notice("trying again with " + shell_line(changes));
    std::optional<Hint> hint =
        hint_from(changes, recheck(varied(loaded, variation)), *design.hardware);
    if (hint && !hint->ignores_more) return hint;
    if (!partial) partial = hint;
  }
  return partial ? partial : hint_from({}, verdict, *design.hardware);
}

}  // namespace axfp
