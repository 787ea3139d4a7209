// Builds the designs of a plan's tasks, and checks their blocks on all threads.
#pragma once

#include <vector>

#include "verification/regress/schedule.hpp"

namespace axfp {

/// Fills the cache with all that these tasks need, several designs at a time. With `for_replays`
/// also with the builds that explain a mismatch.
void build_designs(const std::vector<Task>& tasks, const Context& context,
                   bool for_replays = false);

/// Checks the blocks, and writes each to the journal as it ends. A job whose RTL has a fault
/// ends there, and is added to `faults`.
JournalEntries run_tasks(const std::vector<Task>& tasks, EngineKind reference,
                         const RunStamp& stamp, JournalWriter& journal, JobFaults& faults,
                         const Context& context);

}  // namespace axfp
