// Runs a matrix product's tasks on threads, so that the caller can cancel it.
#pragma once

#include <cstdint>
#include <functional>

namespace axfp::matmul {

/// Work calls this often. It throws if the work should end.
using Checkpoint = std::function<void()>;

/// Does one task. Each thread has a Worker to itself, which can therefore keep buffers.
using Worker = std::function<void(std::int64_t task, const Checkpoint&)>;

/// Runs tasks 0 to count - 1 on up to `jobs` threads, in the default floating-point environment
/// whatever the caller's is. `poll` may be empty. It is called on this thread only: before the
/// first task, and then often.
void run_tasks(std::int64_t count, int jobs, const std::function<void()>& poll,
               const std::function<Worker()>& make_worker);

}  // namespace axfp::matmul
