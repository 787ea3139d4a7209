#pragma once

#include <vector>

#include "regress/schedule.hpp"

namespace axfp {

struct RunSettings {
  Workspace workspace;
  EngineKind reference = EngineKind::cpu;
  int threads = 1;
};

/// Fills the cache with all that these tasks need, several designs at a time. With `for_replays`
/// also with the builds that explain a mismatch.
void build_designs(const std::vector<Task>& tasks, const RunSettings& settings,
                   bool for_replays = false);

/// Checks the blocks, and writes each to the journal as it ends.
BlockResults run_tasks(const std::vector<Task>& tasks, const RunSettings& settings,
                       JournalWriter& journal);

}  // namespace axfp
