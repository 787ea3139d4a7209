// A netlist is one reading of the source. This checks what other tools read in it besides.
//
// 1. slang's syntax trees tell which readings differ from ours: a simulator's, with its assertions
// and
//    translate_off regions, and that of each synthesis tool whose macro the design tests.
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
  /// Whether the fault is a check's.
  bool is_broken_check = false;
  /// Why a run on the netlist could pass what a run in Verilator would not. Empty if it can't.
  std::string gap;
  /// How far the assertions were proved, if not for ever.
  std::string assertion_limit;
  /// What is not proved of the logic that a synthesis tool builds, and why. Empty if all is.
  std::string synthesis_limit;
  /// In so many clock cycles after a reset no check fails, but by a register's first value. With a
  /// gap, that holds only for the case statements at `proved_places`, which are "rtl/FILE:LINE".
  int proved_cycles = 0;
  Words proved_places;
};

struct ReadingRules {
  /// The inputs that can occur. Empty if all can.
  std::optional<CareSet> legal_inputs;
  /// Whether some results are not compared, or not bit for bit, so that a difference may be
  /// harmless.
  bool is_lenient = false;

  /// Tells them from other rules, for a cache.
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
