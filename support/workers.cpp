#include "support/workers.hpp"

#include <sched.h>

#include <exception>
#include <thread>
#include <vector>

namespace axfp {

int available_cores() {
  // Unlike hardware_concurrency, this respects taskset and a batch scheduler's allocation.
  cpu_set_t allowed;
  return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void run_workers(int count, const std::function<void(const std::atomic<bool>& stop)>& work) {
  std::atomic<bool> stop = false;
  std::exception_ptr first_error;
  const auto guarded = [&] {
    try {
      work(stop);
    } catch (...) {
      if (!stop.exchange(true)) first_error = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    for (int started = 1; started < count; ++started) others.emplace_back(guarded);
    guarded();
  }
  if (first_error) std::rethrow_exception(first_error);
}

}  // namespace axfp
