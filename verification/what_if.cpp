#include "verification/what_if.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "sim/engines/model_engine.hpp"
#include "verification/scoreboard.hpp"

namespace axfp {
namespace {

struct Variation {
  explicit Variation(std::size_t number) : any_nan{number % 2 != 0} {
    if (const std::size_t choice = number / 2 % 3; choice > 0)
      denormals = static_cast<Denormals>(choice - 1);
    if (const std::size_t choice = number / 6 % 3; choice > 0)
      tininess = static_cast<Tininess>(choice - 1);
    if (const std::size_t choice = number / 18; choice > 0)
      overflow = static_cast<Overflow>(choice - 1);
  }

  Rules rules_for(const Design& design) const {
    const Rules& rules = design.rules;
    if (!design.unit->has_rounding_options) return rules;
    return {overflow.value_or(rules.overflow), tininess.value_or(rules.tininess),
            rules.more_rounding};
  }

  Words options(bool has_any_nan) const {
    Words words;
    if (denormals) words = {"--denorm", std::string{to_string(*denormals)}};
    if (tininess) words = words + Words{"--tininess", std::string{to_string(*tininess)}};
    if (overflow) words = words + Words{"--overflow", std::string{to_string(*overflow)}};
    return any_nan && !has_any_nan ? words + Words{"--nan", "any"} : words;
  }

  bool any_nan;
  std::optional<Denormals> denormals;
  std::optional<Tininess> tininess;
  std::optional<Overflow> overflow;
};

std::vector<Result> results_under(const Block& block, Rules rules,
                                  const std::optional<Denormals>& denormals) {
  Design design = *block.design;
  design.rules = rules;
  Operations operations = block.operations;
  for (Mode& mode : operations.modes()) mode.denormals = denormals.value_or(mode.denormals);
  std::vector<Result> results(operations.size());
  make_model_engine(design)->evaluate(operations, results);
  return results;
}

}  // namespace

void WhatIf::try_on(const Block& block) {
  const std::span modes{block.operations.view().modes, block.operations.size()};
  const bool any_flushes = std::ranges::any_of(modes, &Mode::flushes);
  const bool any_allows = !std::ranges::all_of(modes, &Mode::flushes);
  // Most variations come to the same for any one design.
  std::map<std::tuple<bool, bool, Overflow, Tininess>, std::vector<Result>> known;
  for (std::size_t number = 0; number < variation_count; ++number) {
    if (failed_[number]) continue;
    const Variation variation{number};
    const Rules rules = variation.rules_for(*block.design);
    const bool allows = any_flushes && variation.denormals == Denormals::allow;
    const bool flushes = any_allows && variation.denormals == Denormals::ftz;
    std::vector<Result>& results = known[{allows, flushes, rules.overflow, rules.tininess}];
    if (results.empty()) results = results_under(block, rules, variation.denormals);
    failed_[number] = !std::ranges::equal(
        block.expected, results, [&](const Expectation& expected, Result result) {
          return matches(expected, result, block.design->out_format, variation.any_nan);
        });
  }
}

std::optional<Words> WhatIf::passing_options(bool has_any_nan) const {
  std::optional<Words> fewest;
  for (std::size_t number = 0; number < variation_count; ++number) {
    Words options = Variation{number}.options(has_any_nan);
    if (!failed_[number] && (!fewest || options.size() < fewest->size()))
      fewest = std::move(options);
  }
  return fewest;
}

}  // namespace axfp
