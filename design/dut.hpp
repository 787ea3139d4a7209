// A DUT is the user's own whole unit, which is checked in place of our RTL. This is what is known
// of one once it has been loaded.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "design/design.hpp"
#include "design/match_rule.hpp"
#include "design/options/dut_options.hpp"
#include "import/rtl/elaboration.hpp"
#include "import/rtl/other_readings.hpp"
#include "import/rtl/wrapper.hpp"

namespace axfp {

/// No unit divides, so a netlist can raise this flag for an operation whose outputs are X.
inline constexpr std::uint8_t undefined_flag = 0x08;

/// The user's module sits inside two wrappers, which give it the ports of our units.
struct Dut {
  enum class Timing : std::uint8_t { combinational, fixed_latency, handshake };

  /// A module of `rtl` with all the ports of our units and no parameters. It passes the tag
  /// straight through, and has the user's module as u_dut.
  static constexpr const char* simulated_top = "axfp_dut";
  /// The same with only the ports that the user's module has, and as proofs see it.
  static constexpr const char* cost_top = "axfp_shell";

  /// What asked for it.
  DutOptions options;
  ModuleOptions module;
  /// The user's files, and those two modules.
  RtlSnapshot rtl;
  /// The ports of cost_top.
  Wrapper wrapper;
  /// The ports of the user's module.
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
  /// How many bits of rm its wrappers take.
  int direction_bits = 2;
  bool has_ftz_port = false;
  MatchRule rule;
  /// For the proof of its assertions and case pragmas.
  ReadingRules reading_rules;
  /// Set for a unit that is sound only in the modes that run: in the others an output may be X, or
  /// an assertion may fail.
  std::optional<ModeSet> sound_modes;
};

/// The clocks of reset that a simulation starts with, even for a DUT that has no reset port.
inline int power_up_clocks(const Wrapper& wrapper) { return std::max(2, wrapper.reset_cycles); }

/// Whether an operation is in one of these classes. Classifier says the same of many, far faster.
bool is_ignored(const Design& design, ClassSet ignored, const Operation& operation);

/// What counts as a match for the design's DUT. Without one, every bit and flag must match.
MatchRule match_rule(const Design& design);

}  // namespace axfp
