// Running a job without the GIL, so that Ctrl-C still stops it.
#pragma once

#include <atomic>
#include <functional>

namespace axfp::python {

/// Python runs signal handlers only on the main thread, and only when asked to. So the job runs on
/// another thread, while the calling thread keeps checking for signals.
class Interrupter {
 public:
  /// Throws while a job is being stopped. Jobs call it often, from any thread.
  void poll() const;

  /// Runs the job; the caller holds the GIL. If a signal handler raises, as Ctrl-C's does, this
  /// stops the job and the tools that axfp is running, and raises that exception. With `is_brief`
  /// the job runs on this thread instead.
  void run(const std::function<void()>& job, bool is_brief = false);

 private:
  std::atomic<bool> is_stopping_ = false;
};

}  // namespace axfp::python
