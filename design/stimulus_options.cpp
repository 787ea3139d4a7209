#include "design/stimulus_options.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

Source read_space(const Options& options) {
  const std::string name = options.text("space").value_or("all");
  if (name == "all") return Source::all;
  if (name != "significands") {
    throw InputError{"unknown --space '{}': use all or significands", excerpt(name)};
  }

  return Source::significands;
}

/// 2^64 itself may end a range, so the end is read as the last index.
std::optional<std::uint64_t> parse_last_index(const std::string& end) {
  if (end == "0x10000000000000000" || end == "18446744073709551616") return UINT64_MAX;
  const auto value = parse_number(end);
  if (!value || *value == 0) return std::nullopt;
  return *value - 1;
}

Range parse_range(const std::string& text) {
  const std::vector<std::string> ends = split(text, ':');
  const auto first = parse_number(ends.front());
  const auto last = parse_last_index(ends.back());
  if (ends.size() != 2 || !first || !last || *last < *first) {
    throw InputError{"--range takes LO:HI, two indices with LO below HI, not '{}'", excerpt(text)};
  }

  if (*last - *first == UINT64_MAX) throw InputError{"--range {} is too long: split it", text};
  return {*first, *last - *first + 1};
}

}  // namespace

void refuse_contradictory_stimulus(const Options& options) {
  options.at_most_one_of({"random", "exhaustive", "range", "vectors"});
  options.at_most_one_of({"seed", "exhaustive", "range", "vectors"});
  options.at_most_one_of({"stimulus-version", "exhaustive", "range", "vectors"});
  options.at_most_one_of({"space", "random", "vectors"});
}

const OptionSpecs& generated_stimulus_specs() {
  static const OptionSpecs specs{
      {"random", "N", "N random operations, aimed at corners"},
      {"seed", "S", "their seed (default: 1)"},
      {"stimulus-version", "N", "their generator's version (default: the unit's newest)"},
      {"exhaustive", "", "the whole space, of at most 2^32 inputs"},
      {"range", "LO:HI", "the space's indices from LO up to but not including HI"},
      {"space", "SPACE", "all (default), or significands: both operands in [1, 2)"},
  };
  return specs;
}

StimulusChoice read_stimulus_choice(const Options& options, const StimulusChoice& fallback) {
  refuse_contradictory_stimulus(options);
  const std::uint64_t seed = options.number("seed").value_or(default_seed);
  const std::optional<int> version = options.small_number("stimulus-version", 1, INT32_MAX);
  if (const auto count = options.number("random", 1))
    return RandomStimulus{.count = *count, .seed = seed, .version = version};
  if (const auto range = options.text("range"))
    return SpaceStimulus{read_space(options), parse_range(*range), *range};

  const auto* random = std::get_if<RandomStimulus>(&fallback);
  if (options.has("exhaustive") || random == nullptr) {
    for (const char* name : {"seed", "stimulus-version"}) {
      if (options.has(name)) throw InputError{"--{} needs --random", name};
    }
    return SpaceStimulus{read_space(options)};
  }
  if (options.has("space")) throw InputError{"--space needs --exhaustive or --range"};
  return RandomStimulus{random->count, seed, random->follows_corners, random->counts_products,
                        version};
}

}  // namespace axfp
