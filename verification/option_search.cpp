#include "verification/option_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "design/dut.hpp"

namespace axfp {
namespace {

using Variations = std::vector<Variation>;

bool is_out(ClassSet wrong) { return (wrong & class_bit(OperationClass::normal)) != 0; }

/// Each variation with each of the first `count` values of an option. If the run has one value
/// throughout, that is `given` and means no change. If not, "no change" is one more choice.
template <class Enum>
Variations with_each(const Variations& variations, std::optional<Enum> Variation::*option,
                     int count, std::type_identity_t<std::optional<Enum>> given = {}) {
  Variations all;
  for (const Variation& variation : variations) {
    if (!given) all.push_back(variation);
    for (int number = 0; number < count; ++number) {
      const auto value = static_cast<Enum>(number);
      all.push_back(variation);
      if (value != given) all.back().*option = value;
    }
  }
  return all;
}

Variations with_each_rule(std::optional<Overflow> overflow = {},
                          std::optional<Tininess> tininess = {}) {
  return with_each(with_each(Variations(1), &Variation::overflow, 3, overflow),
                   &Variation::tininess, 2, tininess);
}

Variations with_any_nan_too(const Variations& variations, bool has_any_nan) {
  if (has_any_nan) return variations;
  Variations all;
  for (const Variation& variation : variations) {
    all.insert(all.end(), 2, variation);
    all.back().any_nan = true;
  }
  return all;
}

/// The design's core, and then every other built-in one that its unit takes.
Variations with_each_core(const Design& design) {
  Variations all(1);
  Design other = design;
  other.user_core = nullptr;
  for (int mant = design.unit->core_fraction_bits(design); mant >= 1; --mant) {
    for (const CoreKind kind : built_in_cores) {
      other.core = {kind, mant};
      if (other.core == design.core) continue;
      try {
        design.unit->validate(other);
      } catch (const std::invalid_argument&) {
        continue;  // The unit does not take it.
      }
      Words options;
      if (kind != design.core.kind()) options = {"--core", std::string{to_string(kind)}};
      if (mant != design.core.mant() || design.core.table() != nullptr)
        options = options + Words{"--mant", std::to_string(mant)};
      all.push_back({other.core, options});
    }
  }
  return all;
}

/// The part of a variation that can change these operations' results. Many variations come to the
/// same, and are then computed only once.
Variation effect_on(Variation variation, const Design& design, bool any_flushes, bool any_allows) {
  const bool has_rules = design.unit->has_rounding_options;
  if (!has_rules || variation.overflow == design.rules.overflow) variation.overflow.reset();
  if (!has_rules || variation.tininess == design.rules.tininess) variation.tininess.reset();
  if (variation.denormals == Denormals::ftz ? !any_allows : !any_flushes)
    variation.denormals.reset();
  variation.any_nan = false;
  return variation;
}

/// Computes variations of one design on some operations, and compares them with what was observed.
class Trials {
 public:
  Trials(const Design& design, MatchRule rule, EngineKind kind, OperationSpan operations,
         std::span<const Expectation> observed)
      : design_{design},
        rule_{rule},
        kind_{kind},
        operations_{operations},
        observed_{observed},
        modes_(operations.modes, operations.modes + operations.size()),
        any_flushes_{std::ranges::any_of(modes_, &Mode::flushes)},
        any_allows_{!std::ranges::all_of(modes_, &Mode::flushes)},
        comparer_{design},
        wanted_(operations.size()) {
    comparer_.start(operations);
  }

  ClassSet wrong_classes(const Variation& variation) {
    const Variation effect = effect_on(variation, design_, any_flushes_, any_allows_);
    auto trial = std::ranges::find(done_, effect, &Trial::effect);
    if (trial == done_.end()) trial = done_.insert(trial, run(effect));
    return variation.any_nan ? trial->wrong_with_any_nan : trial->wrong;
  }

 private:
  struct Trial {
    Variation effect;
    ClassSet wrong = 0;
    ClassSet wrong_with_any_nan = 0;
  };

  Trial run(const Variation& effect) {
    const Design varied = effect.applied_to(design_);
    if (!engine_ || varied.core != engines_design_.core || varied.rules != engines_design_.rules) {
      engines_design_ = varied;
      engine_ = make_engine(kind_, engines_design_, {});
    }
    for (std::size_t row = 0; row < modes_.size(); ++row)
      modes_[row] = effect.applied_to(operations_.modes[row]);
    OperationSpan operations = operations_;
    operations.modes = modes_.data();
    engine_->evaluate(operations, wanted_);
    complete(observed_, wanted_, found_);

    MatchRule rule = rule_;
    const ClassSet wrong = wrong_under(rule);
    rule.any_nan = true;
    return {effect, wrong, wrong == 0 ? 0 : wrong_under(rule)};
  }

  ClassSet wrong_under(MatchRule rule) {
    ClassSet classes = 0;
    for (const auto wrong : comparer_.find(std::array{ResultPair{found_, wanted_, rule}}))
      classes |= class_bit(comparer_.class_of(wrong.row));
    return classes;
  }

  const Design& design_;
  MatchRule rule_;
  EngineKind kind_;
  OperationSpan operations_;
  std::span<const Expectation> observed_;
  std::vector<Mode> modes_;
  bool any_flushes_;
  bool any_allows_;
  Comparer comparer_;
  /// The last trial's, since the next one often differs only in its mode.
  Design engines_design_;
  std::unique_ptr<Engine> engine_;
  std::vector<Result> wanted_;
  std::vector<Result> found_;
  std::vector<Trial> done_;
};

}  // namespace

Words Variation::options() const {
  Words words = core_options;
  const auto add = [&](const char* option, auto value) {
    if (value) words.insert(words.end(), {option, std::string{to_string(*value)}});
  };
  add("--round", rounding);
  add("--denorm", denormals);
  add("--tininess", tininess);
  add("--overflow", overflow);
  return any_nan ? words + Words{"--nan", "any"} : words;
}

Mode Variation::applied_to(Mode mode) const {
  return {rounding.value_or(mode.rounding), denormals.value_or(mode.denormals)};
}

Design Variation::applied_to(Design design) const {
  if (core) {
    design.core = *core;
    design.user_core = nullptr;
  }
  design.rules.overflow = overflow.value_or(design.rules.overflow);
  design.rules.tininess = tininess.value_or(design.rules.tininess);
  return design;
}

std::vector<Variation> variations_for_file(bool has_any_nan) {
  return with_any_nan_too(with_each(with_each_rule(), &Variation::denormals, 2), has_any_nan);
}

std::vector<Variation> variations_for_dut(const Design& design, Mode mode) {
  // Another core is tried only with the design's rules, and other rules only with its core.
  Variations all = with_each_core(design);
  const bool has_rules = design.unit->has_rounding_options;
  if (has_rules) {
    Variations rules = with_each_rule(design.rules.overflow, design.rules.tininess);
    std::erase(rules, Variation{});
    all.insert(all.end(), rules.begin(), rules.end());
  }
  // A part of the mode that the DUT has a port for is what it was told, and is not guessed.
  const Hardware& dut = *design.hardware;
  if (!dut.has_ftz_port) all = with_each(all, &Variation::denormals, 2, mode.denormals);
  if (!dut.has_rounding_port && design.random_bits == 0)
    all = with_each(all, &Variation::rounding, has_rules ? 6 : 4, mode.rounding);
  return with_any_nan_too(all, dut.rule.any_nan);
}

OptionSearch::OptionSearch(std::vector<Variation> variations, MatchRule rule, EngineKind engine)
    : variations_{std::move(variations)},
      rule_{rule},
      engine_{engine},
      wrong_(variations_.size()) {}

void OptionSearch::try_on(const Design& design, OperationSpan operations,
                          std::span<const Expectation> observed) {
  Trials trials{design, rule_, engine_, operations, observed};
  for (std::size_t k = 0; k < variations_.size(); ++k) {
    if (!is_out(wrong_[k])) wrong_[k] |= trials.wrong_classes(variations_[k]);
  }
}

std::vector<OptionSearch::Candidate> OptionSearch::ranking() const {
  std::vector<Candidate> candidates;
  for (std::size_t k = 0; k < variations_.size(); ++k) {
    if (!is_out(wrong_[k])) candidates.push_back({variations_[k], wrong_[k]});
  }
  std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) {
    return std::pair{std::popcount(candidate.wrong), candidate.variation.options().size()};
  });
  return candidates;
}

}  // namespace axfp
