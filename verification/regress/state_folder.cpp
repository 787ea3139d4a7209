#include "verification/regress/state_folder.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/output_folder.hpp"
#include "support/run_files.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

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

Journal read_journal(const fs::path& path) {
  return parse_journal(read_file(path, max_journal_bytes), path.string());
}

void add_entries(const JournalEntries& more, JournalEntries& entries) {
  entries.insert(entries.end(), more.begin(), more.end());
}

/// A full disk may have cut even the first line short.
void require_journal(const fs::path& path) {
  constexpr std::string_view start = R"({"schema":"axfp-journal")";
  std::string line(start.size() + 3, '\0');
  open_for_reading(path).getline(line.data(), static_cast<std::streamsize>(line.size()));
  try {
    // NOLINTNEXTLINE(readability-redundant-string-cstr): the text ends at the first NUL.
    const std::string_view found = without_byte_order_mark(line.c_str());
    if (found.starts_with(start) || start.starts_with(found)) return;
    throw InputError{"it is no journal: move it, or name another --out"};
  } catch (const InputError& error) {
    throw InputError{"{}: {}", path.string(), error.what()};
  }
}

}  // namespace

StateFolder::StateFolder(fs::path folder, Shard shard, const Ranks& ranks)
    : folder_{std::move(folder)},
      stem_{!shard.is_asked_for ? "all."
                                : fmt::format("shard-{}-of-{}.", shard.number, shard.count)},
      ranks_{ranks} {
  note_input(own_journal());
  require_writable(own_journal());
  if (ranks.rank() != 0) return;
  for (const fs::path& path : journals()) require_journal(path);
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

JournalEntries StateFolder::resume() const {
  // Machines may or may not share the folder.
  JournalEntries seen;
  if (ranks_.leads_its_machine()) {
    for (const fs::path& path : journals()) add_entries(read_journal(path).entries, seen);
  }
  return parse_journal(ranks_.exchange(to_journal(seen)), "the journals").entries;
}

void StateFolder::start_afresh() const {
  ranks_.exchange("");  // Rank 0 has the lock.
  if (ranks_.leads_its_machine()) {
    // Another machine's rank may move a journal first, which is no error.
    for (const fs::path& path : journals()) move_to_previous(folder_, path.filename());
  }
  ranks_.exchange("");
}

MergedShards merge_shards(const fs::path& folder) {
  MergedShards merged;
  for (const fs::path& path : journals_in(folder, "shard-")) {
    std::uint64_t number = 0;
    std::uint64_t count = 0;
    std::sscanf(path.filename().c_str(), "shard-%" SCNu64 "-of-%" SCNu64, &number, &count);
    if (merged.count != 0 && count != merged.count) {
      throw InputError{"{} has shards of {} and of {}: remove those of the run that you don't mean",
                       folder.string(), merged.count, count};
    }
    merged.count = count;
    const Journal part = read_journal(path);
    Journal& shard = merged.journals[number];
    add_entries(part.entries, shard.entries);
    // Every run has a first rank. Another rank's journal may be left from a run that had more.
    if (!shard.latest || path.filename() == fmt::format("shard-{}-of-{}.journal", number, count))
      shard.latest = part.latest;
  }
  if (merged.count == 0) throw InputError{"{} has no shard's journal to merge", folder.string()};
  return merged;
}

}  // namespace axfp
