#include "tensor/matmul/tasks.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>
#include <thread>

namespace axfp::test {
namespace {

using matmul::Checkpoint;
using matmul::run_tasks;
using matmul::Worker;

TEST(Tasks, NoneStartsAfterARequestToStop) {
  std::atomic<int> started = 0;
  const auto stop = [] { throw std::range_error{"stop"}; };
  const auto count = [&](std::int64_t, const Checkpoint&) { ++started; };
  EXPECT_THROW(run_tasks(8, 3, stop, [&] { return Worker{count}; }), std::range_error);
  EXPECT_EQ(started, 0);
}

/// The tasks never end by themselves, so no order of the threads can finish them unasked.
TEST(Tasks, CancellingStopsRunningTasksEvenIfTheCallerRunsNone) {
  const auto caller = std::this_thread::get_id();
  for (const bool caller_works : {true, false}) {
    std::atomic<int> started = 0;
    const auto stop_once_started = [&] {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      if (started > 0) throw std::range_error{"stop"};
    };
    const auto make_worker = [&]() -> Worker {
      const bool holds_back = !caller_works && std::this_thread::get_id() == caller;
      while (holds_back && started < 2) std::this_thread::yield();
      return [&](std::int64_t, const Checkpoint& checkpoint) {
        // Without the caller, the other thread has to get past its first task to take both.
        if (++started == 1 && !caller_works) return;
        for (;; std::this_thread::yield()) checkpoint();
      };
    };
    EXPECT_THROW(run_tasks(2, 2, stop_once_started, make_worker), std::range_error) << caller_works;
  }
}

}  // namespace
}  // namespace axfp::test
