// Running a job without the GIL, so that Ctrl-C still stops it.
#pragma once

#include <atomic>
#include <functional>

namespace axfp::python {

/// Python runs its signal handlers on the main thread alone, and only when it is asked to. So the
/// job gets a thread of its own, while the caller's asks.
class Interrupter {
 public:
  /// Throws while a job is being stopped. Jobs call it often, from any thread.
  void poll() const;

  /// The caller holds the GIL. If a signal's handler raises, as Ctrl-C's does, this ends the job
  /// and the tools that axfp is running, and raises that. A brief job is not worth a thread.
  void run(const std::function<void()>& job, bool is_brief = false);

 private:
  std::atomic<bool> is_stopping_ = false;
};

}  // namespace axfp::python
