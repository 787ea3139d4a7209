#pragma once

#include <functional>
#include <optional>

#include "support/text.hpp"
#include "verification/workload.hpp"

namespace axfp {

/// Other options under which a DUT that failed passes the same stimulus.
struct DutHint {
  /// Only those that change.
  Words options;
  /// Whether they leave more classes out. Then they don't explain every mismatch.
  bool ignores_more = false;
};

/// Runs the failed workload again, in full, for another loaded.
using Recheck = std::function<VerifyOutcome(const LoadedDesign&)>;

/// Tries other roundings, denormal, tininess and overflow rules, NaN policies and
/// built-in cores on a sample of `operations`, which should hold the known mismatches, and has
/// `recheck` confirm the best.
std::optional<DutHint> find_dut_hint(const LoadedDesign& loaded, const VerifyOutcome& outcome,
                                     OperationSpan operations, const CheckOptions& options,
                                     const Recheck& recheck);

}  // namespace axfp
