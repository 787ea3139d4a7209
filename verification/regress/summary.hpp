// Adds up finished blocks into a verdict and a status for each job, and for the plan.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "verification/regress/record.hpp"
#include "verification/regress/schedule.hpp"
#include "verification/verdict.hpp"

namespace axfp {

/// `partial` has all of this shard's blocks, and `incomplete` lacks some. Worse ones come later.
enum class Status : std::uint8_t { passed, partial, incomplete, failed };

std::string_view to_string(Status status);

struct JobSummary {
  const Job* job = nullptr;
  Status status = Status::passed;
  std::uint64_t blocks = 0;
  std::uint64_t finished_blocks = 0;
  /// The verdict on its finished blocks. Its seconds are summed over threads and ranks.
  Verdict verdict;

  /// The block that has verdict.lowest.front().
  const Task* first_failed = nullptr;
  /// Blocks in which the live reference's digest is not the record's.
  std::vector<const Task*> unlike_record;

  bool misses_expected_digest() const;
  bool is_all_ignored() const { return finished_blocks == blocks && verdict.checked() == 0; }
};

struct Summary {
  Status status = Status::passed;
  std::vector<JobSummary> jobs;
  /// Operations, by engine as describe() gives it.
  std::map<std::string, std::uint64_t> checked;
  std::map<std::string, std::uint64_t> references;
  /// The sum of the jobs' verdicts.
  Verdict total;
  /// The places, in the plan, of the blocks that this shard lacks.
  std::vector<std::size_t> missing;

  /// The first prove job that has no proof, if the plan lacks nothing but such proofs.
  const Job* undecided_proof() const;
};

/// The tasks must outlive the summary.
Summary summarise(const std::vector<Task>& tasks, const BlockResults& results,
                  const std::optional<Record>& record, const JobFaults& faults,
                  const Context& context);

/// The operations that bring a job's lowest mismatch back.
Block block_to_replay(const JobSummary& job);

}  // namespace axfp
