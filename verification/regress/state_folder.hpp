// The folder in which regress keeps its journals, so that a run can be resumed or merged.
#pragma once

#include <boost/interprocess/sync/file_lock.hpp>
#include <filesystem>
#include <optional>
#include <string>

#include "verification/regress/ranks.hpp"
#include "verification/regress/schedule.hpp"

namespace axfp {

/// The journals of one shard in a run's folder: one for each rank, so that none is shared.
class StateFolder {
 public:
  /// Throws InputError if another run is at work on the same shard there, or if a journal would
  /// take the place of another file.
  StateFolder(std::filesystem::path folder, Shard shard, const Ranks& ranks);

  /// What earlier runs finished, on any number of ranks.
  JournalEntries resume() const;
  /// Moves earlier journals into previous/.
  void start_afresh() const;

  std::filesystem::path own_journal() const;

 private:
  std::vector<std::filesystem::path> journals() const;

  std::filesystem::path folder_;
  std::string stem_;
  const Ranks& ranks_;
  std::optional<boost::interprocess::file_lock> lock_;
};

struct MergedShards {
  /// By the shard's number. Each has the blocks of all its ranks.
  std::map<std::uint64_t, Journal> journals;
  std::uint64_t count = 0;
};

/// Every shard's journals in a folder. Throws InputError if there are none, or of two divisions.
MergedShards merge_shards(const std::filesystem::path& folder);

}  // namespace axfp
