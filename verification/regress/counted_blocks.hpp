// Which of a journal's blocks speak for a plan: only those of exactly what it checks now.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "verification/regress/schedule.hpp"

namespace axfp {

class CountedBlocks {
 public:
  /// The tasks must outlive this.
  CountedBlocks(const std::vector<Task>& tasks, RunStamp stamp);

  /// For a resume. With `needs_gpu`, only blocks that were checked against one count.
  void add_earlier(const JournalEntries& entries, bool needs_gpu);
  /// From this run's ranks, whose machines may have different tools.
  void add_fresh(const JournalEntries& entries);
  /// For a merge. What the shard's latest run did not set out to check is left out too.
  void add_shard(const Journal& journal);

  const BlockResults& results() const { return results_; }

  /// "3 blocks in the journal don't count: they are of ...", for each cause.
  std::vector<std::string> explanations() const;

  /// Blocks that don't count, but that failed in a shard's latest run.
  std::uint64_t newer_failures() const { return newer_failures_.size(); }

 private:
  enum class Cause : std::uint8_t { version, work, program, tools, run, reference, superseded };

  std::optional<Cause> cause_against(const JournalEntry& entry) const;
  void take(const JournalEntry& entry, std::optional<Cause> against);

  RunStamp stamp_;
  std::map<BlockId, const Job*> jobs_;
  BlockResults results_;
  std::map<BlockId, Cause> left_out_;
  std::set<BlockId> newer_failures_;
};

}  // namespace axfp
