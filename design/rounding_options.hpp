// The options that say how a unit rounds.
#pragma once

#include <cstdint>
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

/// What --denorm is where it is left out. Plans and @ lines of version 1 have `ftz` for all
/// formats.
enum class DenormDefault : std::uint8_t { by_format, ftz };

/// Reads the modes to run in, for a design that has its formats.
ModeSet read_modes(const Options& options, const Design& design, DenormDefault fallback);

/// Whether a design that was read from these options flushes subnormals in these modes only because
/// of DenormDefault::ftz, so that the same words mean something else on the command line.
bool flushes_by_old_default(const Options& options, const Design& design, ModeSet modes);

/// The inverse of both, but for --denorm.
std::vector<std::string> rounding_words(const Design& design, ModeSet modes);

/// What the rounder adds to a record's key: nothing, if it has the default rules.
std::string rounder_key(const Design& design);

/// Where --round takes a list, makes `all` the six directions one by one.
void spell_out_all_directions(Options& options);

/// Throws InputError for --round all, where `what` works in one direction.
void require_one_direction(const Options& options, std::string_view what);

}  // namespace axfp
