// The options that say how a unit rounds: the rules that it has built in, and the modes to run in.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "axfp/convert.hpp"
#include "axfp/mode.hpp"
#include "support/option_syntax.hpp"

namespace axfp {

/// A direction by its long or its short name. "all" is the empty value.
struct DirectionName {
  using Value = std::optional<Rounding>;
  static Value parse(const AnyOption& option, const std::string& text);
  static std::string write(Value value) { return std::string{value ? to_string(*value) : "all"}; }
};

// These two take their help as an argument, since it differs between commands.

struct RoundOption : Option<DirectionName> {
  explicit RoundOption(const char* help) : Option{"round", "DIRECTION", help, Takes::list} {}

  bool is_all() const { return is(std::nullopt); }
  /// The one direction, or for "all" the first.
  Rounding direction() const { return value_or(std::nullopt).value_or(Rounding::nearest); }
};

struct DenormOption : Option<OneOf<Denormals::ftz, Denormals::allow>> {
  explicit DenormOption(const char* help) : Option{"denorm", "RULE", help, Takes::list} {}
};

/// Reports name a design with these options in this order, and a sweep's rows follow it.
struct RoundingOptions {
  static constexpr int usual_random_bits = 8;

  Option<OneOf<Overflow::standard, Overflow::saturate, Overflow::infinity>> overflow{
      "overflow", "RULE",
      "default; saturate, which gives no infinity; or infinity, in every direction", Takes::list};
  Option<OneOf<Tininess::after, Tininess::before>> tininess{
      "tininess", "RULE", "judge it after rounding (default) or before", Takes::list};
  Option<SmallCount<1, Converter::max_random_bits>> random_bits{
      "random-bits", "N", "the width of stochastic rounding's operand: 1 to 32 (default: 8)",
      Takes::ranges};
  Switch more_rounding{"more-rounding",
                       "build away and odd into the hardware, as --round away, odd and all do"};
  Option<Count<>> fp_control{"fp-control", "WORD",
                             "Intel's control word, in place of --round and --denorm", Takes::list};
  RoundOption round{
      "nearest (default), zero, down, up, away or odd; stochastic for convert; all to verify six"};
  DenormOption denorm{"ftz or allow (default: allow with an fn or fnuz format, else ftz)"};

  bool operator==(const RoundingOptions&) const = default;
};

/// Throws InputError for --round all, where `what` works in one direction.
void require_one_direction(const RoundingOptions& options, std::string_view what);

}  // namespace axfp
