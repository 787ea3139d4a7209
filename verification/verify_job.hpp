// Runs every block of a source through the scoreboard, on all threads, and adds up the verdicts.
#pragma once

#include "verification/block.hpp"
#include "verification/scoreboard.hpp"

namespace axfp {

class OptionSearch;

/// A vector file is read to its end, and `search`, if there is one, sees all of its cases.
/// Generated stimulus stops after the first block with a mismatch, but for a DUT's wrong results,
/// which are all counted. The verdict does not depend on the number of threads. If nothing
/// mismatches, a fault that a GateCheck found is an RtlError.
Verdict run_verify(BlockSource& source, const CheckOptions& options,
                   OptionSearch* search = nullptr);

}  // namespace axfp
