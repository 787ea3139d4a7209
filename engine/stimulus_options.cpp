#include "engine/stimulus_options.hpp"

#include <cmath>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

Source read_space(const Options& options, const Design& design) {
  const std::string name = options.text("space").value_or("all");
  if (name == "all") return Source::all;
  if (name != "significands") {
    throw InputError{"unknown --space '{}': use all or significands", excerpt(name)};
  }
  if (design.unit != Unit::mul) throw InputError{"--space significands applies only to mul"};
  return Source::significands;
}

/// 2^64 itself may end a range, so the end is read as the last index.
std::optional<std::uint64_t> parse_last_index(const std::string& end) {
  if (end == "0x10000000000000000" || end == "18446744073709551616") return UINT64_MAX;
  const auto value = parse_number(end);
  if (!value || *value == 0) return std::nullopt;
  return *value - 1;
}

Range parse_range(const std::string& text, int index_bits) {
  const std::vector<std::string> ends = split(text, ':');
  const auto first = parse_number(ends.front());
  const auto last = parse_last_index(ends.back());
  if (ends.size() != 2 || !first || !last || *last < *first) {
    throw InputError{"--range takes LO:HI, two indices with LO below HI, not '{}'", excerpt(text)};
  }
  if (index_bits < 64 && *last >> index_bits != 0) {
    throw InputError{"--range {} ends past the space, which has 2^{} = {} inputs", text, index_bits,
                     with_commas(std::uint64_t{1} << index_bits)};
  }
  if (*last - *first == UINT64_MAX) throw InputError{"--range {} is too long: split it", text};
  return {*first, *last - *first + 1};
}

[[noreturn]] void refuse_whole_space(Stimulus stimulus, int max_whole_space_bits) {
  const int bits = Space{stimulus}.index_bits();
  std::string alternatives = "--random N";
  if (bits <= 64) alternatives += " or --range LO:HI";
  if (bits < 64) alternatives += ", or a job of 'axfp regress'";
  stimulus.source = Source::significands;
  if (const int fewer = Space{stimulus}.index_bits();
      stimulus.unit == Unit::mul && fewer < bits && fewer <= 64) {
    alternatives += fmt::format(", or --space significands (2^{} inputs{})", fewer,
                                fewer > max_whole_space_bits ? ", with --range" : "");
  }
  throw InputError{"the space has 2^{} ({:.3g}) inputs, and a whole one may have 2^{}{}: use {}",
                   bits,
                   std::ldexp(1.0, bits),
                   max_whole_space_bits,
                   bits > 64 ? "; its indices don't even fit 64 bits" : "",
                   alternatives};
}

}  // namespace

std::string describe_modes(ModeSet modes) {
  if (modes.size() == mode_count) return "all 8 modes";
  return fmt::format("{}, {}",
                     modes.any_rounding ? "every direction" : to_string(modes.base.rounding),
                     modes.any_denormals ? "both denormal rules" : to_string(modes.base.denormals));
}

void refuse_contradictory_stimulus(const Options& options) {
  options.at_most_one_of({"random", "exhaustive", "range", "vectors"});
  options.at_most_one_of({"seed", "exhaustive", "range", "vectors"});
  options.at_most_one_of({"space", "random", "vectors"});
}

const OptionSpecs& generated_stimulus_specs() {
  static const OptionSpecs specs{
      {"random", "N", "N random operations, aimed at corners"},
      {"seed", "S", "their seed (default: 1)"},
      {"exhaustive", "", "the whole space, of at most 2^32 inputs"},
      {"range", "LO:HI", "the space's indices from LO up to but not including HI"},
      {"space", "SPACE", "all (default), or significands: both operands in [1, 2)"},
  };
  return specs;
}

GeneratedStimulus read_generated_stimulus(const Options& options, const Design& design,
                                          ModeSet modes, int max_whole_space_bits) {
  refuse_contradictory_stimulus(options);
  if (const auto count = options.number("random", 1)) {
    const std::uint64_t seed = options.number("seed").value_or(default_seed);
    return {make_stimulus(design, Source::random, modes, seed),
            {0, *count},
            fmt::format("{} from seed {}", counted(*count, "random operation"), seed)};
  }
  if (options.has("seed")) throw InputError{"--seed needs --random"};

  const Stimulus stimulus = make_stimulus(design, read_space(options, design), modes);
  const int bits = Space{stimulus}.index_bits();
  const char* inputs = stimulus.source == Source::all ? "inputs" : "pairs of significands";
  const auto range = options.text("range");
  if (bits > (range ? 64 : max_whole_space_bits))
    refuse_whole_space(stimulus, max_whole_space_bits);
  if (range) {
    return {stimulus, parse_range(*range, bits),
            fmt::format("{} of the 2^{} {}", *range, bits, inputs)};
  }
  return {stimulus, {0, std::uint64_t{1} << bits}, fmt::format("all 2^{} {}", bits, inputs)};
}

std::vector<GeneratedStimulus> read_stimulus_parts(const Options& options, const Design& design,
                                                   ModeSet modes, DefaultStimulus fallback,
                                                   int max_whole_space_bits) {
  Options chosen = options;
  std::vector<GeneratedStimulus> parts;
  if (!options.has("random") && !options.has("exhaustive") && !options.has("range")) {
    if (options.has("space")) throw InputError{"--space needs --exhaustive or --range"};
    chosen.set("random", std::to_string(fallback.random));
    if (fallback.corners) {
      parts.push_back({make_stimulus(design, Source::corners, modes),
                       {0, corner_case_count(design.unit)},
                       "corner cases"});
    }
  }
  parts.push_back(read_generated_stimulus(chosen, design, modes, max_whole_space_bits));
  return parts;
}

std::string describe(const std::vector<GeneratedStimulus>& parts) {
  std::string text;
  for (const GeneratedStimulus& part : parts)
    text += (text.empty() ? "" : " and ") + part.description;
  return text;
}

std::vector<Stimulus> passes_of(const Stimulus& stimulus) {
  if (stimulus.source == Source::random) return {stimulus};
  std::vector<Stimulus> passes(stimulus.modes.size(), stimulus);
  for (std::size_t k = 0; k < passes.size(); ++k) passes[k].modes = {stimulus.modes.pick(k)};
  return passes;
}

}  // namespace axfp
