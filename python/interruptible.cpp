#include "python/interruptible.hpp"

#include <nanobind/nanobind.h>

#include <cfenv>
#include <chrono>
#include <future>
#include <stdexcept>

#include "support/process.hpp"

namespace axfp::python {
namespace {

/// The golden reference computes on the processor's floating-point unit, which another library may
/// have told to flush subnormals: torch.set_flush_denormal does.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint() {
    std::fegetenv(&before_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
  DefaultFloatingPoint& operator=(const DefaultFloatingPoint&) = delete;
  ~DefaultFloatingPoint() { std::fesetenv(&before_); }

 private:
  std::fenv_t before_{};
};

bool ends_soon(const std::future<void>& job) {
  const nanobind::gil_scoped_release released;
  return job.wait_for(std::chrono::milliseconds{50}) == std::future_status::ready;
}

}  // namespace

void Interrupter::poll() const {
  if (is_stopping_) throw std::runtime_error{"a call on this unit was interrupted"};
}

void Interrupter::run(const std::function<void()>& job, bool is_brief) {
  const auto guarded = [&] {
    const DefaultFloatingPoint scope;
    job();
  };
  if (is_brief) {
    const nanobind::gil_scoped_release released;
    return guarded();
  }

  std::future<void> running = std::async(std::launch::async, guarded);
  for (bool has_ended = false; !has_ended;) {
    has_ended = ends_soon(running);
    // Check after the job has ended too: a terminal's Ctrl-C also reaches the tools, which makes
    // the job fail.
    if (PyErr_CheckSignals() == 0) continue;
    is_stopping_ = true;
    while (!ends_soon(running)) {
      const nanobind::gil_scoped_release released;
      end_children();
    }
    is_stopping_ = false;
    throw nanobind::python_error{};
  }
  running.get();
}

}  // namespace axfp::python
