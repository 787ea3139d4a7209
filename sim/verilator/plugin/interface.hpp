// What a built design offers. The text of this file is part of every cache key, so a change to it
// retires the designs that were built before.
#pragma once

#include <cstddef>

#include "axfp/ports.hpp"
#include "design/controls.hpp"

extern "C" {

/// Functions that return text return null on success, else an error that lasts until the next call.
struct AxfpPlugin {
  /// `files` are all that the design may read, as append_served_file() packs them, and must outlast
  /// the instance. `output` is the path of a tracing build's waveform, or of a coverage build's
  /// counts. In the first `excused_clocks`, a stop does not count if its "FILE:LINE" is one of the
  /// lines of `excused_places`, or if that is null.
  const char* (*open)(const char* files, std::size_t size, const char* output,
                      std::size_t excused_clocks, const char* excused_places, void** instance);
  /// Runs `count` clocks, each with its controls, and operands and an output for every lane. A
  /// tracing build adds them to its waveform if `record` is set.
  const char* (*run)(void* instance, const axfp::Controls* controls, const std::uint64_t* operands,
                     axfp::Outputs* outputs, std::size_t count, bool record);
  /// Where and in which of its clocks the last run first met $stop, $finish or a failed assertion,
  /// or null. One at time 0 counts in every run. A build that does not trace ends the run there.
  const char* (*first_stop)(void* instance, std::size_t* clock);
  /// Completes the output.
  const char* (*finish)(void* instance);
  void (*close)(void* instance);
};

}  // extern "C"
