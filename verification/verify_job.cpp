#include "verification/verify_job.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"

namespace axfp {
namespace {

struct BlockReport {
  std::shared_ptr<const Design> design;
  Verdict verdict;
  WhatIf what_if;
  std::uint64_t cases_without_flags = 0;
};

/// Adds up reports in the source's order, whatever order they arrive in.
class OrderedTotals {
 public:
  void add(const Block& block, BlockReport report) {
    const std::lock_guard lock{mutex_};
    if (report.verdict.first) {
      if (!outcome_.failure || block.number < outcome_.failure->block.number) {
        outcome_.failure = Failure{block, *report.verdict.first};
        outcome_.lowest.clear();
        for (const std::size_t position : report.verdict.positions) {
          outcome_.lowest.push_back(block.operations[position]);
        }
      }
      const bool ends_the_run =
          block.design->dut ? report.verdict.port_mismatch.has_value() : block.expected.empty();
      if (ends_the_run) last_wanted_ = std::min(last_wanted_.load(), block.number);
    }
    early_.emplace(block.number, std::move(report));
    for (; early_.contains(next_) && next_ <= last_wanted_; ++next_) {
      count(early_.extract(next_).mapped());
    }
  }

  bool wants(std::uint64_t block_number) const { return block_number <= last_wanted_; }

  VerifyOutcome take() { return std::move(outcome_); }

 private:
  DesignTally& tally_of(const std::shared_ptr<const Design>& design) {
    if (design != last_design_) {
      const std::string name = describe(*design);
      const auto [place, is_new] = places_.try_emplace(name, outcome_.designs.size());
      if (is_new) outcome_.designs.push_back({.design = name, .described = design});
      last_design_ = design;
      last_place_ = place->second;
    }
    return outcome_.designs[last_place_];
  }

  void count(const BlockReport& report) {
    if (!report.design) return;
    for (DesignTally* tally : {&tally_of(report.design), &outcome_.total}) {
      tally->operations += report.verdict.operations;
      tally->clocks += report.verdict.clocks;
      tally->mismatches += report.verdict.mismatches;
    }
    outcome_.by_class.merge(report.verdict.by_class);
    if (!outcome_.port_mismatch) outcome_.port_mismatch = report.verdict.port_mismatch;
    if (const std::optional<GateCheck>& gates = report.verdict.gates) {
      const auto gravity = [](const GateCheck& check) {
        return std::pair{!check.fault.empty(), !check.why_no_netlist.empty()};
      };
      if (!outcome_.gates || gravity(*gates) > gravity(*outcome_.gates)) outcome_.gates = gates;
    }
    outcome_.among_engines += report.verdict.among_engines;
    outcome_.in_nans_alone += report.verdict.in_nans_alone;
    outcome_.cases_without_flags += report.cases_without_flags;
    outcome_.what_if.merge(report.what_if);
  }

  std::mutex mutex_;
  VerifyOutcome outcome_;
  std::map<std::uint64_t, BlockReport> early_;
  std::uint64_t next_ = 0;
  std::atomic<std::uint64_t> last_wanted_ = UINT64_MAX;
  std::map<std::string, std::size_t> places_;
  std::shared_ptr<const Design> last_design_;
  std::size_t last_place_ = 0;
};

/// One thread's engines, remade whenever the design changes.
class Worker {
 public:
  explicit Worker(const CheckOptions& options) : options_{options} {}

  BlockReport check(const Block& block) {
    if (block.operations.empty()) return {};
    if (block.design != design_) {
      finish();
      require_worth_running(*block.design, options_.engines, options_.context);
      scoreboard_.emplace(*block.design, options_);
      design_ = block.design;
    }
    BlockReport report{design_, scoreboard_->check(block)};
    if (!block.expected.empty()) {
      what_if_.try_on(block);
      report.what_if = what_if_;
      report.cases_without_flags = std::count_if(block.expected.begin(), block.expected.end(),
                                                 [](const auto& line) { return !line.flags; });
    }
    return report;
  }

  void finish() {
    if (scoreboard_) scoreboard_->finish();
  }

 private:
  const CheckOptions& options_;
  std::shared_ptr<const Design> design_;
  std::optional<Scoreboard> scoreboard_;
  /// What one block has crossed off is not tried on the next.
  WhatIf what_if_;
};

}  // namespace

VerifyOutcome run_verify(BlockSource& source, const CheckOptions& options) {
  const Stopwatch stopwatch;
  Progress progress{options.context, source.size()};
  OrderedTotals totals;
  parallel_for(TaskQueue::unbounded, options.context.jobs, [&](TaskQueue& queue) {
    Worker worker{options};
    Block block;
    while (queue.take() && source.next(block) && totals.wants(block.number)) {
      totals.add(block, worker.check(block));
      progress.advance(block.operations.size());
    }
    worker.finish();
  });
  VerifyOutcome outcome = totals.take();
  if (!outcome.failure && outcome.gates && !outcome.gates->fault.empty())
    throw RtlError{outcome.gates->fault};
  outcome.seconds = stopwatch.seconds();
  return outcome;
}

}  // namespace axfp
