// A design is one unit with all its options, and a request is a design with the modes to run in.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "axfp/core.hpp"
#include "axfp/cosh_algo.hpp"
#include "axfp/format.hpp"
#include "axfp/mode.hpp"
#include "axfp/summation.hpp"
#include "design/operation.hpp"
#include "design/stimulus.hpp"
#include "design/unit.hpp"

namespace axfp {

struct Dut;
struct UserCore;
struct UserRtl;

/// One configured unit: all that an engine needs to compute or to build it.
struct Design {
  const Unit* unit = nullptr;
  Format format = fp32;
  Format out_format = fp32;
  CoshAlgo algo = CoshAlgo::poly;
  Rules rules;
  /// If not 0, the design rounds stochastically, by an operand of so many bits.
  int random_bits = 0;
  Core core{CoreKind::exact, fp32.fraction_bits};
  /// Where a table came from, for reports and replays.
  std::filesystem::path table_path;
  /// A table's indices were swapped as it was read. The built-in cores commute.
  bool table_is_swapped = false;
  /// It was read with --signed.
  bool table_is_signed = false;
  /// Then `core` is its table, or calls it if it is too wide to have one.
  std::shared_ptr<const UserCore> user_core;
  int stages = 0;
  /// More than one makes a packed unit.
  int lanes = 1;
  std::optional<Mode> fixed_mode;
  /// Null for the RTL that comes with axfp.
  std::shared_ptr<const UserRtl> rtl;
  /// The user's own whole unit. It takes the place of our RTL, and the rest says what it should
  /// compute.
  std::shared_ptr<const Dut> dut;
  /// For a unit that makes sums.
  Summation summation;

  friend bool operator==(const Design&, const Design&) = default;
};

/// A design, and its modes: a part that is left open has the default as its base.
struct Request {
  Design design;
  ModeSet modes = all_modes;
};

/// The unit in this format, with the exact core and all else as the options' defaults have it.
Design default_design(const Unit& unit, Format format = fp32);

/// Those of `wanted` that the design can vary. A mode that is built in, or that a DUT has no port
/// for, stays as the base has it. Any direction is one of six if the design has that many.
ModeSet live_modes(const Design& design, ModeSet wanted);
/// All that it can vary, with its default mode as the base.
ModeSet live_modes(const Design& design);

inline Mode default_mode(const Design& design) {
  return default_mode(design.format, design.out_format);
}

/// How many bits of rm_i tell the design's directions apart.
inline int direction_bits(const Design& design) { return design.rules.more_rounding ? 3 : 2; }

/// Then a value that is too large for the operands' format becomes its largest number too.
inline bool saturates(const Design& design) { return design.rules.overflow == Overflow::saturate; }

/// Throws std::invalid_argument, with the cause, for a design that does not exist.
void validate(const Design& design);
void validate(const Request& request);

struct OperandColumn {
  /// In a vector file.
  std::string heading;
  Format format;
};

std::vector<OperandColumn> operand_columns(const Design& design);

/// "fp32", or for a column that holds no number, "8 bits".
std::string column_format_name(Format format);

/// Throws InputError unless there are operations, and they have those columns and fit them.
void require_operands_fit(const Design& design, OperationSpan operations);

/// <prefix>ExpBits, <prefix>FracBits and <prefix>FiniteOnly.
std::vector<RtlParameter> format_parameters(const std::string& prefix, Format format);

/// Whether the RTL has the user's Verilog as its core, or else a ROM.
bool has_verilog_core(const Design& design);
bool reads_rom(const Design& design);

/// Random stimulus is of the unit's newest version.
Stimulus make_stimulus(const Design& design, Source source, ModeSet modes,
                       std::uint64_t seed = default_seed);

/// The unit and the options that ask for this design in these modes.
std::vector<std::string> design_words(const Design& design, ModeSet modes);

/// The same as one line of text.
std::string describe(const Design& design, ModeSet modes = all_modes);

}  // namespace axfp
