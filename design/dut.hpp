#pragma once

#include <optional>
#include <string>

#include "design/design.hpp"
#include "design/match_rule.hpp"
#include "design/module_options.hpp"
#include "frontend/elaboration.hpp"
#include "frontend/shell.hpp"

namespace axfp {

struct DutSettings {
  ModuleSettings module;
  bool any_nan = false;
  ClassSet ignored = 0;
};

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
  /// How many bits of rm its shells take.
  int direction_bits = 2;
  bool has_ftz_port = false;
  MatchRule rule;
};

/// --dut, --ignore and --nan.
const OptionSpecs& dut_option_specs();

DutSettings read_dut_settings(const Options& options);

bool read_any_nan(const Options& options);

/// The inverse of read_dut_settings.
Words dut_words(const DutSettings& settings);

/// "zero,subnormal".
std::string class_names(ClassSet classes);

/// The design's DUT's, or the strict one.
MatchRule match_rule(const Design& design);

}  // namespace axfp
