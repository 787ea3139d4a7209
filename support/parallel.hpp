// The one loop over threads.
//
// Tasks are numbered, and each thread takes the lowest number that no thread has taken yet. Which
// thread runs a task is therefore chance. To keep a result independent of the number of threads,
// store each task's part under its number and merge the parts afterwards, or merge them with an
// operation whose order does not matter.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>

namespace axfp {

/// The number of processors that this process may use.
int available_cores();

/// Calls `task` with each number from 0 to `count` - 1, on up to `jobs` threads, of which the
/// caller's is one. Once a task has thrown, no further task starts, and the first exception is
/// rethrown here when the running tasks have ended.
void parallel_for(std::uint64_t count, int jobs, const std::function<void(std::uint64_t)>& task);

class TaskQueue;

/// The same for work that keeps state on each thread, such as an engine or a buffer. `thread` is
/// called once on each thread, even if there is no task, and takes tasks for as long as it likes:
///
///     parallel_for(blocks, jobs, [&](TaskQueue& queue) {
///       const auto engine = make_engine(...);
///       while (const auto block = queue.take()) sums[*block] = engine->digest(*block);
///     });
void parallel_for(std::uint64_t count, int jobs, const std::function<void(TaskQueue&)>& thread);

/// The tasks of a parallel_for that have not started.
class TaskQueue {
 public:
  /// A count for work that comes from a stream, whose threads leave when the stream ends.
  static constexpr std::uint64_t unbounded = UINT64_MAX;

  /// The next task's number. There is none after the last, or after a thread has thrown.
  std::optional<std::uint64_t> take() {
    if (has_failed_) return std::nullopt;
    const std::uint64_t number = next_++;
    return number < count_ ? std::optional{number} : std::nullopt;
  }

  /// Whether a thread has thrown, so that a long task can give up.
  bool has_failed() const { return has_failed_; }

  /// How many threads share the queue.
  int threads() const { return threads_; }

 private:
  friend void parallel_for(std::uint64_t, int, const std::function<void(TaskQueue&)>&);

  TaskQueue(std::uint64_t count, int threads) : count_{count}, threads_{threads} {}

  std::uint64_t count_;
  int threads_;
  std::atomic<std::uint64_t> next_ = 0;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace axfp
