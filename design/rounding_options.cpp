#include "design/rounding_options.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "axfp/convert.hpp"
#include "axfp/fp_control.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

constexpr int usual_random_bits = 8;

Rounding parse_rounding(const std::string& text) {
  constexpr std::array<std::string_view, 7> short_names{"rne", "rtz", "rdn",       "rup",
                                                        "rmm", "rod", "stochastic"};
  for (std::size_t code = 0; code < short_names.size(); ++code) {
    const auto rounding = static_cast<Rounding>(code);
    if (text == to_string(rounding) || text == short_names[code]) return rounding;
  }
  throw InputError{
      "unknown --round '{}': use nearest, zero, down, up, away or odd (or rne, rtz, rdn, rup, rmm, "
      "rod), stochastic, or all",
      excerpt(text)};
}

/// An option whose values are these enumerators' names. The first is the default.
template <class Choice>
Choice read_choice(const Options& options, const char* name,
                   std::initializer_list<Choice> choices) {
  const std::optional<std::string> text = options.text(name);
  Words names;
  for (const Choice choice : choices) {
    if (!text || text == to_string(choice)) return choice;
    names.emplace_back(to_string(choice));
  }
  throw InputError{"unknown --{} '{}': use {}", name, excerpt(text.value_or("")),
                   alternatives(names)};
}

bool asks_for_all(const Options& options) { return options.text("round") == "all"; }

Rounding named_direction(const Options& options) {
  return asks_for_all(options) ? Rounding::nearest
                               : parse_rounding(options.text("round").value_or("nearest"));
}

void refuse_later_arithmetic(const Options& options, const Design& design) {
  const std::string_view unit = design.unit->name;
  if (asks_for_all(options) || named_direction(options) > Rounding::up) {
    throw InputError{"--round {} does not apply to {}, which has only nearest, zero, down and up",
                     options.text("round").value_or(""), unit};
  }
  for (const char* name : {"overflow", "tininess", "more-rounding", "random-bits"}) {
    if (options.has(name)) throw InputError{"--{} does not apply to {}", name, unit};
  }
}

}  // namespace

const OptionSpecs& rounding_option_specs() {
  static const OptionSpecs specs{
      {"round", "DIRECTION",
       "nearest (default), zero, down, up, away or odd; stochastic for convert; all to verify six"},
      {"denorm", "RULE", "ftz or allow (default: allow with an fn or fnuz format, else ftz)"},
      {"fp-control", "WORD", "Intel's control word, in place of --round and --denorm"},
      {"overflow", "RULE",
       "default; saturate, which gives no infinity; or infinity, in every direction"},
      {"tininess", "RULE", "judge it after rounding (default) or before"},
      {"random-bits", "N", "the width of stochastic rounding's operand: 1 to 32 (default: 8)"},
      {"more-rounding", "",
       "build away and odd into the hardware, as --round away, odd and all do"}};
  return specs;
}

void read_rounder(const Options& options, Design& design) {
  if (!design.unit->has_later_arithmetic) return refuse_later_arithmetic(options, design);
  const Rounding direction = named_direction(options);
  design.rules = {
      read_choice(options, "overflow",
                  {Overflow::standard, Overflow::saturate, Overflow::infinity}),
      read_choice(options, "tininess", {Tininess::after, Tininess::before}),
      options.has("more-rounding") || asks_for_all(options) || needs_more_rounding(direction)};
  if (direction == Rounding::stochastic) {
    if (options.has("more-rounding"))
      throw InputError{"--more-rounding contradicts --round stochastic, which ignores rm_i"};
    design.random_bits = options.small_number("random-bits", 1, Converter::max_random_bits)
                             .value_or(usual_random_bits);
  } else if (options.has("random-bits")) {
    throw InputError{"--random-bits needs --round stochastic"};
  }
  if (asks_for_all(options) && options.has("fixed-mode"))
    throw InputError{"--round all contradicts --fixed-mode, which builds one direction in"};
}

ModeSet read_modes(const Options& options, const Design& design, DenormDefault fallback) {
  options.at_most_one_of({"fp-control", "round"});
  options.at_most_one_of({"fp-control", "denorm"});
  if (const auto word = options.number("fp-control")) {
    try {
      return {FpControl::checked(*word).mode(design.format, design.out_format)};
    } catch (const std::invalid_argument& error) {
      throw InputError{"--fp-control {:#04x} is illegal: {}", *word, error.what()};
    }
  }
  Mode base{named_direction(options),
            read_choice(options, "denorm", {Denormals::ftz, Denormals::allow})};
  if (!options.has("denorm") && fallback == DenormDefault::by_format)
    base.denormals = default_mode(design).denormals;
  return {base, !options.has("round") || asks_for_all(options), !options.has("denorm")};
}

bool flushes_by_old_default(const Options& options, const Design& design, ModeSet modes) {
  return !options.has("denorm") && !options.has("fp-control") && !modes.any_denormals &&
         modes.base.flushes() && !default_mode(design).flushes();
}

Words rounding_words(const Design& design, ModeSet modes) {
  Words words;
  const auto add = [&](const char* option, std::string_view value) {
    words.insert(words.end(), {option, std::string{value}});
  };
  const Rules& rules = design.rules;
  if (rules.overflow != Overflow::standard) add("--overflow", to_string(rules.overflow));
  if (rules.tininess != Tininess::after) add("--tininess", to_string(rules.tininess));
  if (design.random_bits > 0) {
    add("--random-bits", std::to_string(design.random_bits));
    add("--round", to_string(Rounding::stochastic));
    return words;
  }
  // With the direction left open this is --round all, but lets a caller still add one.
  if (rules.more_rounding && (modes.any_rounding || !needs_more_rounding(modes.base.rounding)))
    words.emplace_back("--more-rounding");
  if (!modes.any_rounding) add("--round", to_string(modes.base.rounding));
  return words;
}

std::string rounder_key(const Design& design) {
  std::string key;
  if (design.rules.overflow != Overflow::standard)
    key.append(",").append(to_string(design.rules.overflow));
  if (design.rules.tininess != Tininess::after) key += ",before";
  if (design.random_bits > 0) key += ",r" + std::to_string(design.random_bits);
  return key;
}

void spell_out_all_directions(Options& options) {
  Words items = split(options.text("round").value_or(""), ',');
  if (std::ranges::count(items, "all") == 0) return;
  std::ranges::replace(items, "all", "nearest,zero,down,up,away,odd");
  options.set("round", fmt::format("{}", fmt::join(items, ",")));
}

void require_one_direction(const Options& options, std::string_view what) {
  if (asks_for_all(options))
    throw InputError{"{} works in one direction, so it takes no --round all", what};
}

}  // namespace axfp
