// What proofs find in a user's RTL before any operation runs: the faults that no stimulus is sure
// to show, on any engine.
#pragma once

#include <string>

#include "design/design.hpp"
#include "import/rtl/other_readings.hpp"
#include "import/rtl/undefined_bits.hpp"
#include "sim/spare_inputs.hpp"
#include "support/context.hpp"

namespace axfp {

struct RtlAudit {
  UndefinedBits undefined;
  OtherReadings readings;
  SpareInputs spare_inputs;
  /// The fault of any of these as a whole message, or an empty text.
  std::string fault;
};

/// Examines a design's hardware, unless it is built in. Each design is
/// examined once. Throws InputError if a port of the unit has the wrong width.
const RtlAudit& audit_rtl(const Design& design, const Context& context);

/// Throws RtlError with the audit's fault, if it has one.
void require_sound_rtl(const Design& design, const Context& context);

/// Throws RtlError if the hardware has a fixed latency, but with a new operation in every clock a
/// result depends on other operations. Its results would then be noise.
void require_separate_operations(const Design& design, const Context& context);

}  // namespace axfp
