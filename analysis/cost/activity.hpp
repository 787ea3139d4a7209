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

/// What the nets did. Gates have no delay, so a net toggles at most once a cycle, but for the
/// clock.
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

/// Gives the gates every transfer once, in order, as fast as they take them. The pipeline is first
/// filled with the last ones, so the count is that of a stream which repeats for ever.
///
/// Throws RtlError if the gates give a wrong result or stall.
Activity simulate(const GateModel& gates, const Wrapper& ports, const Transfers& transfers);

/// In the Switching Activity Interchange Format, for power tools.
std::string saif_text(const Activity& activity, const std::string& top, double period_ps);

}  // namespace axfp
