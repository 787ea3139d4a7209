#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "design/design.hpp"
#include "design/match_rule.hpp"
#include "design/module_options.hpp"
#include "import/rtl/elaboration.hpp"
#include "import/rtl/other_readings.hpp"
#include "import/rtl/shell.hpp"

namespace axfp {

struct DutSettings {
  ModuleSettings module;
  bool any_nan = false;
  ClassSet ignored = 0;
  /// How long each reset lasts.
  int reset_clocks = 1;
};

/// No unit divides, so a netlist can raise this flag for an operation whose outputs are X.
inline constexpr std::uint8_t undefined_flag = 0x08;

/// The user's own whole unit, inside shells that give it the ports of ours.
struct Dut {
  enum class Timing : std::uint8_t { combinational, fixed_latency, handshake };

  /// A module of `rtl` with all the ports of our units and no parameters. It passes the tag
  /// straight through, and has the user's module as u_dut.
  static constexpr const char* simulated_top = "axfp_dut";
  /// The same with only the ports that the user's module has, and as proofs see it.
  static constexpr const char* cost_top = "axfp_shell";

  DutSettings settings;
  /// With the shells.
  RtlSnapshot rtl;
  /// The ports of cost_top.
  Shell shell;
  /// The user's own.
  std::vector<RtlPort> ports;
  /// "mul in mul.v", and "a=x, b=y, result=z".
  std::string name;
  std::string bindings;
  /// Outputs, and slices of them, that have no role.
  Words unused_outputs;

  Timing timing = Timing::combinational;
  int latency = 0;
  bool has_rounding_port = false;
  /// The width of that port.
  int rounding_port_bits = 0;
  /// How many bits of rm its shells take.
  int direction_bits = 2;
  bool has_ftz_port = false;
  MatchRule rule;
  /// For the proof of its assertions and case pragmas.
  ReadingRules reading_rules;
  /// Set for a unit that is sound only in the modes that run: in the others an output may be X, or
  /// an assertion may fail.
  std::optional<ModeSet> sound_modes;
};

/// A simulation starts with so many clocks of reset, whether the DUT has one or not.
inline int power_up_clocks(const Shell& shell) { return std::max(2, shell.reset_cycles); }

/// --dut, --ignore, --nan and --reset-clocks.
const OptionSpecs& dut_option_specs();

DutSettings read_dut_settings(const Options& options);

bool read_any_nan(const Options& options);

/// The inverse of read_dut_settings.
Words dut_words(const DutSettings& settings);

/// "zero,subnormal".
std::string class_names(ClassSet classes);

/// Whether an operation is in one of these classes. Classifier says the same of many, far faster.
bool is_ignored(const Design& design, ClassSet ignored, const Operation& operation);

/// The design's DUT's, or the strict one.
MatchRule match_rule(const Design& design);

}  // namespace axfp
