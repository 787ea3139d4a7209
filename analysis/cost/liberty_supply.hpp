// The supply voltage of a Liberty file, and the same file in a form that every version of OpenSTA
// reads alike.
//
// Liberty can state a voltage in four places and in any unit. OpenSTA looks in only two of them,
// takes 0 V if it finds none, and applies the unit to some voltages but not to others.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace axfp {

struct LibertySupply {
  /// The first of these that the file has: the voltage_map entry of most cells' primary power pin,
  /// its default operating conditions, nom_voltage, and the one voltage that all its operating
  /// conditions, or else all its supplies, agree on.
  std::optional<double> volts;
  /// The file's voltage_unit, in volts. Its energy tables are in capacitance times this squared.
  double voltage_unit = 1;
  /// The name of a missing attribute without which the file's energies have no unit. Empty if none
  /// is missing.
  std::string missing_unit;
  bool has_energy_tables = false;
};

struct NormalisedLiberty {
  /// The file, rewritten: voltages are in volts, the default operating conditions are at the
  /// supply's voltage, and there is no default wire load, from which each version of OpenSTA
  /// guesses at wires differently. The energy tables are unchanged.
  std::string text;
  LibertySupply supply;
};

/// Throws InputError if voltage_unit is no unit of voltage.
NormalisedLiberty normalise_liberty(std::string_view text);

}  // namespace axfp
