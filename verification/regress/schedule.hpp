// Cuts a plan into tasks of one block each, and deals them out to shards.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "verification/regress/journal.hpp"
#include "verification/regress/plan.hpp"

namespace axfp {

/// Part `number` of `count`, from 1.
struct Shard {
  std::uint64_t number = 1;
  std::uint64_t count = 1;
  /// Even shard 1 of 1 is then there to be merged.
  bool is_asked_for = false;
};

/// The jobs that a fault in their RTL ended, and what that is.
using JobFaults = std::map<const Job*, std::string>;

/// One block of a plan, which must outlive it.
struct Task {
  const Job* job;
  const Segment* segment;
  BlockId id;
  /// Blocks are dealt out to shards in turn.
  bool in_shard;

  Range range() const { return segment->block(id.second); }
};

/// Every block, in the plan's order.
inline std::vector<Task> schedule(const Plan& plan, Shard shard = {}) {
  std::vector<Task> tasks;
  for (const Job& job : plan.jobs) {
    for (const Segment& segment : job.segments) {
      const std::string key = work_key(job, segment);
      for (std::uint64_t block = 0; block < segment.block_count(); ++block) {
        tasks.push_back(
            {&job, &segment, {key, block}, tasks.size() % shard.count + 1 == shard.number});
      }
    }
  }
  return tasks;
}

}  // namespace axfp
