// Counts how often each net of a mapped netlist toggles on real operands, which is what its energy
// follows from.
//
// The operands' order matters, so the simulator's 64 lanes are 64 consecutive clock cycles of one
// run. A flip-flop's lanes are then its input's, shifted by one, and the gates are evaluated until
// no flip-flop changes any more.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "analysis/cost/gate_model.hpp"
#include "analysis/cost/transfers.hpp"
#include "import/rtl/wrapper.hpp"

namespace axfp {

/// How much each net switched. Gates have no delay, so there are no glitches: every net but the
/// clock toggles at most once a cycle.
struct Activity {
  struct Net {
    std::uint64_t toggles = 0;
    std::uint64_t cycles_high = 0;
  };

  std::uint64_t cycles = 0;
  std::uint64_t operations = 0;
  std::map<std::string, Net> nets;

  std::uint64_t toggles() const;
};

/// Feeds the gates every transfer once, in order, as fast as they accept them. The pipeline is
/// first filled with the last transfers, so the counts are those of a stream that repeats for ever.
///
/// Throws RtlError if the gates give a wrong result or stall.
Activity simulate(const GateModel& gates, const Wrapper& ports, const Transfers& transfers);

/// The activity in the Switching Activity Interchange Format (SAIF), which power tools read.
std::string saif_text(const Activity& activity, const std::string& top, double period_ps);

}  // namespace axfp
