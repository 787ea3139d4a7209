#include "verification/dut_hint.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "design/dut.hpp"
#include "sim/engines/cpu_engine.hpp"
#include "sim/engines/engine_list.hpp"

namespace axfp {
namespace {

/// What the DUT may be, where the loaded may have it wrong.
struct Guess {
  Core core;
  Mode mode;
  bool any_nan = false;
  Rules rules;

  /// The classes in which it is wrong on the sample.
  ClassSet wrong = 0;
};

LoadedDesign with_guess(LoadedDesign loaded, const Guess& guess) {
  Design& design = loaded.design;
  Dut dut = *design.dut;
  dut.rule.any_nan = guess.any_nan;
  dut.options.nan.set(guess.any_nan ? NanRule::any : NanRule::exact);
  design.dut = std::make_shared<const Dut>(std::move(dut));
  if (guess.core != design.core) {
    design.core = guess.core;
    design.user_core = nullptr;
  }
  design.rules = guess.rules;
  design.rules.more_rounding |= needs_more_rounding(guess.mode.rounding);
  loaded.modes.base = guess.mode;
  if (design.fixed_mode) design.fixed_mode = guess.mode;
  return loaded;
}

Words changed_options(const Guess& from, const Guess& to) {
  Words words;
  const auto add = [&](bool has_changed, const char* option, std::string_view value) {
    if (has_changed) words.insert(words.end(), {option, std::string{value}});
  };
  add(to.core.kind() != from.core.kind(), "--core", to_string(to.core.kind()));
  add(to.core != from.core && (to.core.mant() != from.core.mant() || from.core.table() != nullptr),
      "--mant", std::to_string(to.core.mant()));
  add(to.mode.rounding != from.mode.rounding, "--round", to_string(to.mode.rounding));
  add(to.mode.denormals != from.mode.denormals, "--denorm", to_string(to.mode.denormals));
  add(to.rules.tininess != from.rules.tininess, "--tininess", to_string(to.rules.tininess));
  add(to.rules.overflow != from.rules.overflow, "--overflow", to_string(to.rules.overflow));
  add(to.any_nan != from.any_nan, "--nan", "any");
  return words;
}

std::vector<Core> cores_to_try(const Design& design) {
  std::vector<Core> cores{design.core};
  Design other = design;
  other.user_core = nullptr;
  for (int mant = design.unit->core_fraction_bits(design); mant >= 1; --mant) {
    for (const CoreKind kind : built_in_cores) {
      other.core = {kind, mant};
      try {
        design.unit->validate(other);
      } catch (const std::invalid_argument&) {
        continue;  // The unit does not take it.
      }
      if (other.core != design.core) cores.push_back(other.core);
    }
  }
  return cores;
}

/// A part of the mode that the DUT has a port for is what it was told, and is not guessed.
std::vector<Mode> modes_to_try(const Design& design, Mode base) {
  const Dut& dut = *design.dut;
  const ModeSet open{base, !dut.has_rounding_port && design.random_bits == 0, !dut.has_ftz_port,
                     design.unit->has_rounding_options};
  std::vector<Mode> modes;
  modes.reserve(open.size());
  for (int k = 0; k < open.size(); ++k) modes.push_back(open.pick(k));
  return modes;
}

/// The design's own core with every choice of rules, and the other cores with the design's rules.
std::vector<Guess> designs_to_try(const Design& design, const Guess& given) {
  std::vector<Guess> guesses;
  for (const Core& core : cores_to_try(design)) guesses.emplace_back(given).core = core;
  if (!design.unit->has_rounding_options) return guesses;
  for (const Overflow overflow : {Overflow::standard, Overflow::saturate, Overflow::infinity}) {
    for (const Tininess tininess : {Tininess::after, Tininess::before}) {
      const Rules rules{overflow, tininess, given.rules.more_rounding};
      if (rules != given.rules) guesses.emplace_back(given).rules = rules;
    }
  }
  return guesses;
}

/// Every guess, with how it does against what the DUT gave.
std::vector<Guess> scored_guesses(const LoadedDesign& loaded, const Guess& given,
                                  OperationSpan operations, const std::vector<Result>& found) {
  const Dut& dut = *loaded.design.dut;
  Classifier classifier{loaded.design};
  classifier.classify(operations);

  std::vector<Guess> guesses;
  std::vector<Mode> modes{operations.modes, operations.modes + operations.size()};
  OperationSpan guessed = operations;
  guessed.modes = modes.data();
  std::vector<Result> wanted(operations.size());
  for (const Guess& built : designs_to_try(loaded.design, given)) {
    const auto reference = make_cpu_engine(with_guess(loaded, built).design);
    for (const Mode mode : modes_to_try(loaded.design, given.mode)) {
      for (Mode& each : modes)
        each = {dut.has_rounding_port ? each.rounding : mode.rounding,
                dut.has_ftz_port ? each.denormals : mode.denormals};
      reference->evaluate(guessed, wanted);
      for (const bool any_nan : {false, true}) {
        if (given.any_nan && !any_nan) continue;
        Guess& guess = guesses.emplace_back(Guess{built.core, mode, any_nan, built.rules});
        const MatchRule rule{dut.rule.flags, any_nan};
        for (std::size_t row = 0; row < wanted.size(); ++row) {
          if (rule.matches(loaded.design.out_format, found[row], wanted[row]) ||
              classifier.is_ignored(row))
            continue;
          guess.wrong |= class_bit(classifier.class_of(row));
        }
      }
    }
  }
  return guesses;
}

/// The options, if need be with the classes that are still wrong left out.
std::optional<DutHint> hint_from(Words options, const VerifyOutcome& outcome, const Dut& dut) {
  const ClassSet failing = outcome.by_class.failing();
  if (outcome.port_mismatch || (failing & ~special_classes) != 0) return std::nullopt;
  // Leaving out all that ran would explain nothing.
  if (failing != 0 &&
      outcome.total.mismatches + outcome.by_class.ignored == outcome.total.operations)
    return std::nullopt;
  if (failing != 0)
    options.insert(options.end(), {"--ignore", class_names(failing | dut.rule.ignored)});
  return DutHint{std::move(options), failing != 0};
}

}  // namespace

std::optional<DutHint> find_dut_hint(const LoadedDesign& loaded, const VerifyOutcome& outcome,
                                     OperationSpan operations, const CheckOptions& options,
                                     const Recheck& recheck) {
  if (outcome.port_mismatch) return std::nullopt;
  const Dut& dut = *loaded.design.dut;
  const Guess given{loaded.design.core, loaded.modes.base, dut.rule.any_nan, loaded.design.rules};
  const EngineKind kind = *std::ranges::find_if(options.engines, reads_rtl);

  std::vector<Result> found(operations.size());
  make_engine(kind, loaded.design, options.context)->evaluate(operations, found);

  std::vector<Guess> guesses = scored_guesses(loaded, given, operations, found);
  std::erase_if(guesses, [](const Guess& guess) {
    return (guess.wrong & class_bit(OperationClass::normal)) != 0;
  });
  std::ranges::stable_sort(guesses, {}, [&](const Guess& guess) {
    return std::pair{std::popcount(guess.wrong), changed_options(given, guess).size()};
  });

  // Each try is a whole run, so there are few.
  constexpr std::size_t most_tries = 3;
  std::optional<DutHint> partial;
  for (std::size_t k = 0;
       k < std::min(guesses.size(), most_tries) && (k == 0 || guesses[k].wrong == 0); ++k) {
    const Words changes = changed_options(given, guesses[k]);
    if (changes.empty()) break;
    options.context.notice("trying again with " + shell_line(changes));
    std::optional<DutHint> hint = hint_from(changes, recheck(with_guess(loaded, guesses[k])), dut);
    if (hint && !hint->ignores_more) return hint;
    if (!partial) partial = hint;
  }
  if (partial) return partial;
  return hint_from({}, outcome, dut);
}

}  // namespace axfp
