#include "cli/stimulus_options.hpp"

#include <cmath>

#include "cli/common_options.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "verification/generated_source.hpp"

namespace axfp::cli {
namespace {

constexpr int max_whole_space_bits = 32;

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

[[noreturn]] void refuse_whole_space(Stimulus stimulus) {
  const int bits = Space{stimulus}.index_bits();
  std::string alternatives = "--random N";
  if (bits <= 64) alternatives += " or --range LO:HI";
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

std::string describe_modes(ModeSet modes) {
  if (modes.size() == mode_count) return "all 8 modes";
  return fmt::format("{}, {}",
                     modes.any_rounding ? "every direction" : to_string(modes.base.rounding),
                     modes.any_denormals ? "both denormal rules" : to_string(modes.base.denormals));
}

void refuse_contradictions(const Options& options) {
  options.at_most_one_of({"random", "exhaustive", "range", "vectors"});
  options.at_most_one_of({"seed", "exhaustive", "range", "vectors"});
  options.at_most_one_of({"space", "random", "vectors"});
}

std::string add_stimulus(GeneratedSource& source, const Options& options, const Request& request,
                         DefaultStimulus fallback) {
  const auto design = std::make_shared<const Design>(request.design);
  if (options.positionals().size() > 1) {
    std::vector<Operation> operands = read_operands(options, *design, {});
    std::string description = counted(operands.size(), "given operation");
    source.add(design, std::move(operands), request.modes);
    return description;
  }

  Options chosen = options;
  std::string corners;
  if (!options.has("random") && !options.has("exhaustive") && !options.has("range")) {
    if (options.has("space")) throw InputError{"--space needs --exhaustive or --range"};
    chosen.set("random", std::to_string(fallback.random));
    if (fallback.corners) {
      source.add(design, make_stimulus(*design, Source::corners, request.modes),
                 {0, corner_case_count(design->unit)});
      corners = "corner cases and ";
    }
  }
  const GeneratedStimulus generated = read_generated_stimulus(chosen, *design, request.modes);
  source.add(design, generated.stimulus, generated.range);
  return corners + generated.description;
}

}  // namespace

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
                                          ModeSet modes) {
  refuse_contradictions(options);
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
  if (bits > (range ? 64 : max_whole_space_bits)) refuse_whole_space(stimulus);
  if (range) {
    return {stimulus, parse_range(*range, bits),
            fmt::format("{} of the 2^{} {}", *range, bits, inputs)};
  }
  return {stimulus, {0, std::uint64_t{1} << bits}, fmt::format("all 2^{} {}", bits, inputs)};
}

ChosenStimulus read_stimulus(const Options& options, DefaultStimulus fallback,
                             VectorSource::Need need) {
  refuse_contradictions(options);
  const std::optional<Unit> unit = optional_unit(options);
  for (const char* name : {"random", "seed", "exhaustive", "range", "space", "vectors"}) {
    if (options.positionals().size() > 1 && options.has(name)) {
      throw InputError{"--{} and the operand '{}' contradict each other", name,
                       excerpt(options.positionals()[1])};
    }
  }

  if (const auto path = options.text("vectors")) {
    auto source = std::make_unique<VectorSource>(*path, unit, options, need);
    const std::string name = source->name();
    return {std::move(source), "the cases in " + name, name};
  }

  auto source = std::make_unique<GeneratedSource>();
  std::string description;
  for (const Unit each : all_units) {
    if (unit && unit != each) continue;
    const Request request = DesignReader{}.read(each, options);
    const std::string part =
        fmt::format("{}, in {}", add_stimulus(*source, options, request, fallback),
                    describe_modes(request.modes));
    if (part != description) description += (description.empty() ? "" : "; then ") + part;
  }
  return {std::move(source), description, std::nullopt};
}

}  // namespace axfp::cli
