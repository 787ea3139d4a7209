// Timing a job, and reporting its progress to the Context.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

#include "support/context.hpp"

namespace axfp {

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - start_}.count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// "42 s", "3 min 05 s", "2 h 10 min".
std::string format_duration(double seconds);

/// Tells the context, twice a second, how far a job is. Thread-safe.
class Progress {
 public:
  /// A total of 0 means that it is unknown.
  Progress(const Context& context, double total) : context_{context}, total_{total} {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::uint64_t operations);

 private:
  const Context& context_;
  double total_;
  std::mutex mutex_;
  Stopwatch clock_;
  std::uint64_t done_ = 0;
  /// The operations of the first step. The rate leaves them out, since their time may include a
  /// build.
  std::uint64_t first_step_ = 0;
  double last_report_ = 0;
};

}  // namespace axfp
