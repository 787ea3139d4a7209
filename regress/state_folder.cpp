#include "regress/state_folder.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

std::vector<fs::path> journals_in(const fs::path& folder, const std::string& prefix) {
  std::vector<fs::path> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator{folder, ignored}) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(prefix) && name.ends_with(".journal")) found.push_back(entry.path());
  }
  std::sort(found.begin(), found.end());
  return found;
}

void read_journals(const std::vector<fs::path>& paths, BlockResults& results) {
  for (const fs::path& path : paths) {
    read_journal(read_file(path, max_journal_bytes), path.string(), results);
  }
}

}  // namespace

StateFolder::StateFolder(fs::path folder, Shard shard, const Ranks& ranks)
    : folder_{std::move(folder)},
      stem_{!shard.is_asked_for ? "all."
                                : fmt::format("shard-{}-of-{}.", shard.number, shard.count)},
      ranks_{ranks} {
  require_writable(own_journal());
  if (ranks.rank() != 0) return;
  const fs::path lock_path = folder_ / ('.' + stem_ + "lock");
  if (!std::ofstream{lock_path, std::ios::app})
    throw ToolError{"cannot write {}", lock_path.string()};
  if (!lock_.emplace(lock_path.c_str()).try_lock()) {
    throw InputError{"another run is at work in {}: give this one its own --out", folder_.string()};
  }
}

std::vector<fs::path> StateFolder::journals() const { return journals_in(folder_, stem_); }

fs::path StateFolder::own_journal() const {
  return folder_ / (ranks_.rank() == 0 ? stem_ + "journal"
                                       : fmt::format("{}rank-{}.journal", stem_, ranks_.rank()));
}

BlockResults StateFolder::resume() const {
  // Machines may or may not share the folder.
  BlockResults seen;
  if (ranks_.leads_its_machine()) read_journals(journals(), seen);
  BlockResults all;
  read_journal(ranks_.exchange(to_journal(seen)), "the journals", all);
  return all;
}

void StateFolder::start_afresh() const {
  ranks_.exchange("");  // Rank 0 has the lock.
  if (ranks_.leads_its_machine()) {
    for (const fs::path& path : journals()) {
      fs::create_directories(folder_ / "previous");
      std::error_code error;
      const auto kept_as = [&](int number) {
        return folder_ / "previous" / fmt::format("{}.{}", path.filename().string(), number);
      };
      int number = 1;
      while (fs::exists(kept_as(number))) ++number;
      fs::rename(path, kept_as(number), error);
      // Another machine's rank may have moved it.
      if (error && fs::exists(path))
        throw ToolError{"cannot move {}: {}", path.string(), error.message()};
    }
  }
  ranks_.exchange("");
}

MergedShards merge_shards(const fs::path& folder) {
  const std::vector<fs::path> paths = journals_in(folder, "shard-");
  MergedShards merged;
  for (const fs::path& path : paths) {
    std::uint64_t count = 0;
    std::sscanf(path.filename().c_str(), "shard-%*u-of-%" SCNu64, &count);
    if (merged.count != 0 && count != merged.count) {
      throw InputError{"{} has shards of {} and of {}: remove those of the run that you don't mean",
                       folder.string(), merged.count, count};
    }
    merged.count = count;
  }
  if (merged.count == 0) throw InputError{"{} has no shard's journal to merge", folder.string()};
  read_journals(paths, merged.results);
  return merged;
}

}  // namespace axfp
