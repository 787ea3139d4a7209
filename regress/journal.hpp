// Finished blocks, a line of JSON each. A line that a kill or a full disk cut short is ignored.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "support/progress.hpp"

namespace axfp {

/// A segment's work_key, and a block's number in it.
using BlockId = std::pair<std::string, std::uint64_t>;

struct BlockResult {
  /// Of the reference's results.
  std::uint64_t digest = 0;
  std::uint64_t mismatches = 0;
  /// Indices.
  std::vector<std::uint64_t> lowest;
  /// As describe() gives them.
  std::string engine;
  std::string reference;
  double seconds = 0;
};

using BlockResults = std::map<BlockId, BlockResult>;

inline constexpr std::size_t max_journal_bytes = std::size_t{1} << 29;

std::string to_journal(const BlockResults& results);

/// Adds a journal's blocks; of two results for one block, a failure stays. Throws InputError for a
/// file that is no journal of this version.
void read_journal(const std::string& text, const std::string& name, BlockResults& results);

/// Appends to a journal. Thread-safe; a failure is a ToolError.
class JournalWriter {
 public:
  explicit JournalWriter(std::filesystem::path path);
  JournalWriter(const JournalWriter&) = delete;
  JournalWriter& operator=(const JournalWriter&) = delete;
  ~JournalWriter();

  void add(const BlockId& id, const BlockResult& result);

 private:
  void append(std::string_view text);

  std::filesystem::path path_;
  int descriptor_ = -1;
  std::mutex mutex_;
  Stopwatch since_flush_;
};

}  // namespace axfp
