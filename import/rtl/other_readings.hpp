// Checks the code that axfp's netlist leaves out, but that other tools see. A reading is the source
// as one tool sees it, with that tool's macros: see reading.hpp.
//
// 1. slang's syntax trees tell which readings differ from the netlist's: a simulator's, with its
//    assertions and translate_off regions, and that of each synthesis tool whose macro is tested.
// 2. Yosys turns each of those into gates, with a check for each assertion and for each promise of
//    a case statement.
// 3. A SAT solver looks for inputs that break a check, or on which the outputs are not the
//    netlist's: see reading_proof.hpp.
#pragma once

#include <string>

#include "import/rtl/wrapper.hpp"

namespace axfp {

struct OtherReadings {
  /// A check that fails, or a reading with other outputs, and on what inputs. Empty if none was
  /// found.
  std::string fault;
  /// Whether the fault is a failed assertion or case promise, and not a difference in outputs.
  bool is_broken_check = false;
  /// Why a run on the netlist could pass what a run in Verilator would not. Empty if it can't.
  std::string gap;
  /// For a message, how many cycles the assertions were proved for. Empty if for all of them.
  std::string assertion_limit;
  /// What is not proved of the logic that a synthesis tool builds, and why. Empty if all is.
  std::string synthesis_limit;
  /// For this many clock cycles after a reset no check fails, unless a register's random initial
  /// value makes it. If there is a `gap`, that holds only for the case statements at
  /// `proved_places`, which are "rtl/FILE:LINE".
  int proved_cycles = 0;
  Words proved_places;
};

struct ReadingRules {
  /// The inputs that can occur. Empty if all can.
  std::optional<CareSet> legal_inputs;
  /// Whether some results are not compared, or not bit for bit, so that a difference may be
  /// harmless.
  bool is_lenient = false;

  /// A text that differs whenever the rules do, for the name of a cache entry.
  std::string key() const {
    return (is_lenient ? "lenient " : "strict ") + (legal_inputs ? legal_inputs->key : "");
  }
};

/// `rtl` includes the wrapper. Throws InputError if another synthesis tool reads other logic, which
/// can't be proved to be the same. The answer is cached.
OtherReadings check_other_readings(const RtlSnapshot& rtl, const Wrapper& wrapper,
                                   const ReadingRules& rules, const Context& context);

/// Whether a simulator runs anything that synthesis leaves out, such as an assertion.
bool has_simulation_code(const RtlSnapshot& rtl);

}  // namespace axfp
