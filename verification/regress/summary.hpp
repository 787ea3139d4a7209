#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/engines/comparison.hpp"
#include "verification/regress/record.hpp"
#include "verification/regress/schedule.hpp"
#include "verification/unchecked.hpp"
#include "verification/verify_job.hpp"

namespace axfp {

/// `partial` has all of this shard's blocks, and `incomplete` lacks some. Worse ones come later.
enum class Status : std::uint8_t { passed, partial, incomplete, failed };

std::string_view to_string(Status status);

struct JobSummary {
  const Job* job = nullptr;
  Status status = Status::passed;
  std::uint64_t blocks = 0;
  std::uint64_t finished_blocks = 0;
  std::uint64_t operations = 0;
  /// Those of them that --ignore left out.
  std::uint64_t ignored = 0;
  /// Summed over threads and ranks.
  double seconds = 0;
  Comparison comparison;

  /// The block that has comparison.lowest.front().
  const Task* first_failed = nullptr;
  /// Blocks in which the live reference's digest is not the record's.
  std::vector<const Task*> unlike_record;

  /// What is wrong with its RTL, if that ended the job.
  std::string fault;
  std::vector<Unchecked> unchecked;

  bool misses_expected_digest() const;
  bool is_all_ignored() const { return finished_blocks == blocks && ignored == operations; }
};

struct Summary {
  Status status = Status::passed;
  std::vector<JobSummary> jobs;
  /// Operations, by engine as describe() gives it.
  std::map<std::string, std::uint64_t> checked;
  std::map<std::string, std::uint64_t> references;
  std::uint64_t operations = 0;
  std::uint64_t ignored = 0;
  /// The places, in the plan, of the blocks that this shard lacks.
  std::vector<std::size_t> missing;
};

/// The tasks must outlive the summary.
Summary summarise(const std::vector<Task>& tasks, const BlockResults& results,
                  const std::optional<Record>& record, const JobFaults& faults = {});

/// The operations that bring a job's lowest mismatch back.
Block block_to_replay(const JobSummary& job);

}  // namespace axfp
