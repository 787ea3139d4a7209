#include "tensor/matmul/tasks.hpp"

#include <cfenv>
#include <chrono>
#include <exception>
#include <semaphore>
#include <thread>

#include "support/parallel.hpp"

namespace axfp::matmul {
namespace {

constexpr std::chrono::milliseconds poll_interval{20};

/// Ends a thread's work after another's has failed. That failure is the one that is reported.
struct Abandoned : std::exception {};

/// Sets the default floating-point environment for a while. The host program may have made the
/// processor flush subnormals, as PyTorch can.
class DefaultEnvironment {
 public:
  DefaultEnvironment() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultEnvironment(const DefaultEnvironment&) = delete;
  DefaultEnvironment& operator=(const DefaultEnvironment&) = delete;
  ~DefaultEnvironment() { std::fesetenv(&callers_); }

 private:
  std::fenv_t callers_{};
};

}  // namespace

void run_tasks(std::int64_t count, int jobs, const std::function<void()>& poll,
               const std::function<Worker()>& make_worker) {
  // The other threads may take every task, and be done before this one reaches a checkpoint.
  if (poll) poll();
  auto next_poll = std::chrono::steady_clock::now() + poll_interval;

  const auto caller = std::this_thread::get_id();
  std::counting_semaphore<> finished{0};

  parallel_for(count, jobs, [&](TaskQueue& queue) {
    const DefaultEnvironment environment;
    const bool is_caller = std::this_thread::get_id() == caller;
    const Checkpoint checkpoint = [&] {
      if (queue.has_failed()) throw Abandoned{};
      if (!is_caller || !poll || std::chrono::steady_clock::now() < next_poll) return;
      poll();
      next_poll = std::chrono::steady_clock::now() + poll_interval;
    };
    const Worker work = make_worker();
    while (const auto task = queue.take()) work(static_cast<std::int64_t>(*task), checkpoint);

    if (!is_caller) return finished.release();
    // Only this thread may call `poll`, so it keeps doing so until the others finish.
    for (int others = 1; others < queue.threads(); ++others) {
      while (!finished.try_acquire_for(poll_interval)) checkpoint();
    }
  });
}

}  // namespace axfp::matmul
