#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "axfp/core.hpp"
#include "axfp/cosh_algo.hpp"
#include "axfp/format.hpp"
#include "axfp/mode.hpp"
#include "engine/operation.hpp"
#include "engine/stimulus.hpp"

namespace axfp {

inline constexpr std::array all_units{Unit::mul, Unit::cosh};

std::string_view to_string(Unit unit);
Unit parse_unit(std::string_view text);

/// One configured unit: all that an engine needs to compute or to build it.
struct Design {
  Unit unit = Unit::mul;
  Format format = fp32;
  Format out_format = fp32;
  CoshAlgo algo = CoshAlgo::poly;
  Core core{CoreKind::exact, fp32.fraction_bits};
  /// Where a table came from, for reports and replays.
  std::filesystem::path table_path;
  int stages = 0;
  /// More than one makes a packed unit.
  int lanes = 1;
  std::optional<Mode> fixed_mode;

  friend bool operator==(const Design&, const Design&) = default;
};

Stimulus make_stimulus(const Design& design, Source source, ModeSet modes,
                       std::uint64_t seed = default_seed);

/// The unit and the options that ask for this design in these modes.
std::vector<std::string> design_words(const Design& design, ModeSet modes);

/// The same as one line of text.
std::string describe(const Design& design, ModeSet modes = all_modes);

}  // namespace axfp
