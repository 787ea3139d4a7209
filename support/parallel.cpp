#include "support/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <exception>
#include <thread>
#include <vector>

namespace axfp {

int available_cores() {
  // Unlike hardware_concurrency, this respects taskset and a batch scheduler's allocation.
  cpu_set_t allowed;
  return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void parallel_for(std::uint64_t count, int jobs, const std::function<void(std::uint64_t)>& task) {
  parallel_for(count, jobs, [&](TaskQueue& queue) {
    while (const auto number = queue.take()) task(*number);
  });
}

void parallel_for(std::uint64_t count, int jobs, const std::function<void(TaskQueue&)>& thread) {
  TaskQueue queue{count, static_cast<int>(std::clamp<std::uint64_t>(count, 1, std::max(jobs, 1)))};
  std::exception_ptr first_error;
  const auto guarded = [&] {
    try {
      thread(queue);
    } catch (...) {
      if (!queue.has_failed_.exchange(true)) first_error = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    for (int started = 1; started < queue.threads(); ++started) others.emplace_back(guarded);
    guarded();
  }
  if (first_error) std::rethrow_exception(first_error);
}

}  // namespace axfp
