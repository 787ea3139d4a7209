#include "verification/regress/counted_blocks.hpp"

#include <fmt/core.h>

#include <array>

#include "support/text.hpp"

namespace axfp {
namespace {

bool is_of_latest_run(const JournalEntry& entry, const Journal& journal) {
  if (!journal.latest) return true;
  const auto& [stamp, tools_by_job] = *journal.latest;
  const auto job = tools_by_job.find(job_key_in(entry.id.first));
  return entry.stamp == stamp && job != tools_by_job.end() &&
         (job->second.empty() || job->second == entry.tools);
}

}  // namespace

CountedBlocks::CountedBlocks(const std::vector<Task>& tasks, RunStamp stamp)
    : stamp_{std::move(stamp)} {
  for (const Task& task : tasks) jobs_.emplace(task.id, task.job);
}

std::optional<CountedBlocks::Cause> CountedBlocks::cause_against(const JournalEntry& entry) const {
  if (entry.stamp.program.empty()) return Cause::version;
  // Another program has other built-in RTL too, perhaps, so this cause comes first.
  if (entry.stamp.program != stamp_.program) return Cause::program;
  const auto job = jobs_.find(entry.id);
  if (job == jobs_.end()) return Cause::work;
  if (entry.stamp.run != stamp_.run) return Cause::run;
  if (!job->second->tools.empty() && entry.tools != job->second->tools) return Cause::tools;
  return std::nullopt;
}

void CountedBlocks::take(const JournalEntry& entry, std::optional<Cause> against) {
  if (against) {
    left_out_[entry.id] = *against;
    return;
  }
  // Of two results for one block, a failure stays.
  BlockResult& kept = results_[entry.id];
  if (kept.mismatches == 0) kept = entry.result;
}

void CountedBlocks::add_earlier(const JournalEntries& entries, bool needs_gpu) {
  for (const JournalEntry& entry : entries) {
    std::optional<Cause> against = cause_against(entry);
    if (!against && needs_gpu && !entry.result.reference.starts_with("gpu"))
      against = Cause::reference;
    take(entry, against);
  }
}

void CountedBlocks::add_fresh(const JournalEntries& entries) {
  left_out_.clear();
  for (const JournalEntry& entry : entries) {
    const std::optional<Cause> against = cause_against(entry);
    take(entry, against == Cause::tools ? std::nullopt : against);
  }
}

void CountedBlocks::add_shard(const Journal& journal) {
  for (const JournalEntry& entry : journal.entries) {
    const bool is_latest = is_of_latest_run(entry, journal);
    std::optional<Cause> against = cause_against(entry);
    if (against && is_latest && entry.result.mismatches > 0) newer_failures_.insert(entry.id);
    if (!against && !is_latest) against = Cause::superseded;
    take(entry, against);
  }
}

std::vector<std::string> CountedBlocks::explanations() const {
  constexpr std::array reasons{
      "a journal of version 1 doesn't say which axfp and which tools checked them",
      "they are of other jobs, RTL, cores or tables",
      "another build of axfp checked them, whose model or reference may differ",
      "they were checked with other versions of Verilator, the compiler or Yosys",
      "they are of another --run",
      "a record holds only what a GPU computed",
      "their shard has been run since for other jobs or RTL, or by another axfp"};
  std::map<Cause, std::uint64_t> counts;
  for (const auto& [id, cause] : left_out_) {
    if (!results_.contains(id)) ++counts[cause];
  }
  std::vector<std::string> lines;
  lines.reserve(counts.size());
  for (const auto& [cause, count] : counts) {
    lines.push_back(fmt::format("{} in the journal {} count: {}", counted(count, "block"),
                                count == 1 ? "doesn't" : "don't",
                                reasons.at(static_cast<std::size_t>(cause))));
  }
  return lines;
}

}  // namespace axfp
