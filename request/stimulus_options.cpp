#include "request/stimulus_options.hpp"

#include "support/error.hpp"

namespace axfp {
namespace {

/// A range may end at 2^64, which fits no integer here. So this gives the last index, HI - 1.
std::optional<std::uint64_t> parse_last_index(const std::string& end) {
  if (end == "0x10000000000000000" || end == "18446744073709551616") return UINT64_MAX;
  const auto value = parse_number(end);
  if (!value || *value == 0) return std::nullopt;
  return *value - 1;
}

}  // namespace

Range IndexRange::parse(const AnyOption& option, const std::string& text) {
  const std::vector<std::string> ends = split(text, ':');
  const auto first = parse_number(ends.front());
  const auto last = parse_last_index(ends.back());
  if (ends.size() != 2 || !first || !last || *last < *first) {
    throw InputError{"{} takes LO:HI, two indices with LO below HI, not '{}'", option.flag(),
                     excerpt(text)};
  }
  if (*last - *first == UINT64_MAX)
    throw InputError{"{} {} is too long: split it", option.flag(), text};
  return {*first, *last - *first + 1};
}

Source SpaceName::parse(const AnyOption& option, const std::string& text) {
  if (text == "all") return Source::all;
  if (text == "significands") return Source::significands;
  refuse_choice(option, text, {"all", "significands"});
}

StimulusChoice stimulus_choice(const StimulusOptions& options, const StimulusChoice& fallback) {
  const auto& [random, seed, version, exhaustive, range, space] = options;
  at_most_one_of(random, exhaustive, range);
  at_most_one_of(seed, exhaustive, range);
  at_most_one_of(version, exhaustive, range);
  at_most_one_of(space, random);
  if (range) return SpaceStimulus{space.value_or(Source::all), *range, range.text()};

  const auto* const usual = std::get_if<RandomStimulus>(&fallback);
  if (!random && (exhaustive || usual == nullptr)) {
    require_beside(seed, random);
    require_beside(version, random);
    return SpaceStimulus{space.value_or(Source::all)};
  }
  if (space) throw InputError{"--space needs --exhaustive or --range"};
  RandomStimulus chosen = random ? RandomStimulus{*random} : *usual;
  chosen.seed = seed.value_or(default_seed);
  chosen.version = version.value();
  return chosen;
}

}  // namespace axfp
