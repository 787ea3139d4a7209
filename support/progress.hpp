#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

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

/// A line of progress and time left on standard error, if that is a terminal. Thread-safe.
class Progress {
 public:
  /// While one exists no line is drawn: the caller reports progress in its own terms.
  struct Silence {
    Silence();
    Silence(const Silence&) = delete;
    Silence& operator=(const Silence&) = delete;
    ~Silence();
  };

  /// A total of 0 means that it is unknown.
  explicit Progress(double total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::uint64_t operations);

 private:
  double total_;
  bool on_terminal_;
  std::mutex mutex_;
  Stopwatch clock_;
  std::uint64_t done_ = 0;
  /// The rate is taken from the first step on, since a build may precede it.
  std::uint64_t first_step_ = 0;
  double last_shown_ = 0;
};

}  // namespace axfp
