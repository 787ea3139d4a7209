#include "verification/verify_job.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "design/hardware.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"
#include "verification/option_search.hpp"

namespace axfp {
namespace {

/// Adds up the blocks' verdicts in the source's order, whatever order they arrive in.
class OrderedTotal {
 public:
  void add(const Block& block, Verdict verdict) {
    const std::lock_guard lock{mutex_};
    if (verdict.failure) {
      const bool ends_the_run = block.design->hardware->needs_classifier
                                    ? verdict.port_mismatch.has_value()
                                    : block.expected.empty();
      if (ends_the_run) last_wanted_ = std::min(last_wanted_.load(), block.number);
    }
    early_.emplace(block.number,
                   Part{block.operations.empty() ? nullptr : block.design, std::move(verdict)});
    for (; early_.contains(next_) && next_ <= last_wanted_; ++next_) {
      const Part part = std::move(early_.extract(next_).mapped());
      if (part.design) total_.append(part.verdict, part.design);
    }
  }

  bool wants(std::uint64_t block_number) const { return block_number <= last_wanted_; }

  Verdict take() { return std::move(total_); }

 private:
  struct Part {
    /// Null for a block with no operations.
    std::shared_ptr<const Design> design;
    Verdict verdict;
  };

  std::mutex mutex_;
  Verdict total_;
  /// By block number: those that wait for an earlier block.
  std::map<std::uint64_t, Part> early_;
  std::uint64_t next_ = 0;
  std::atomic<std::uint64_t> last_wanted_ = UINT64_MAX;
};

/// One thread's scoreboard, remade whenever the design changes.
class Worker {
 public:
  explicit Worker(const CheckOptions& options) : options_{options} {}

  Verdict check(const Block& block) {
    if (block.operations.empty()) return {};
    if (block.design != design_) {
      finish();
      require_worth_running(*block.design, options_.engines, options_.context);
      scoreboard_.emplace(*block.design, options_);
      design_ = block.design;
    }
    return scoreboard_->check(block, block.number * Block::capacity);
  }

  void finish() {
    if (scoreboard_) scoreboard_->finish();
  }

 private:
  const CheckOptions& options_;
  std::shared_ptr<const Design> design_;
  std::optional<Scoreboard> scoreboard_;
};

}  // namespace

Verdict run_verify(BlockSource& source, const CheckOptions& options, OptionSearch* search) {
  const Stopwatch stopwatch;
  Progress progress{options.context, source.size()};
  OrderedTotal total;
  parallel_for(TaskQueue::unbounded, options.context.jobs, [&](TaskQueue& queue) {
    Worker worker{options};
    Block block;
    while (queue.take() && source.next(block) && total.wants(block.number)) {
      total.add(block, worker.check(block));
      if (search != nullptr && !block.expected.empty())
        search->try_on(*block.design, block.operations, block.expected);
      progress.advance(block.operations.size());
    }
    worker.finish();
  });
  Verdict verdict = total.take();
  verdict.require_sound_gates();
  verdict.seconds = stopwatch.seconds();
  return verdict;
}

}  // namespace axfp
