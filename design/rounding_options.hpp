// The options that say how a unit rounds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "design/design.hpp"
#include "support/options.hpp"

namespace axfp {

constexpr bool needs_more_rounding(Rounding direction) {
  return direction == Rounding::away || direction == Rounding::odd;
}

const OptionSpecs& rounding_option_specs();

/// Reads what those options build into the design: its rules, directions and random bits.
void read_rounder(const Options& options, Design& design);

/// Reads the modes to run in, for a design that has its formats.
ModeSet read_modes(const Options& options, const Design& design);

/// The inverse of both, but for --denorm.
std::vector<std::string> rounding_words(const Design& design, ModeSet modes);

/// What the rounder adds to a record's key: nothing, if it has the default rules.
std::string rounder_key(const Design& design);

/// Where --round takes a list, makes `all` the six directions one by one.
void spell_out_all_directions(Options& options);

/// Throws InputError for --round all, where `what` works in one direction.
void require_one_direction(const Options& options, std::string_view what);

}  // namespace axfp
