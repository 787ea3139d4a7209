#pragma once

#include <atomic>
#include <functional>

namespace axfp {

/// The number of processors that this process may use.
int available_cores();

/// Runs `work` on `count` threads and waits for them all. When one throws, `stop` is set for the
/// others to see, and the first exception is rethrown here.
void run_workers(int count, const std::function<void(const std::atomic<bool>& stop)>& work);

}  // namespace axfp
