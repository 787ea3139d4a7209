// Switches the processor's flushing of subnormals on for a while, where it has such a mode.
#pragma once

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

namespace axfp::matmul::simd {

/// While it lives, this thread flushes subnormal operands, and results that are tiny after
/// rounding. Only x86 is supported: see `works`.
class FlushScope {
 public:
  FlushScope(const FlushScope&) = delete;
  FlushScope& operator=(const FlushScope&) = delete;

#ifdef __x86_64__
  static constexpr bool works = true;
  explicit FlushScope(bool flushes) {
    if (flushes) _mm_setcsr(before_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
  }
  ~FlushScope() { _mm_setcsr(before_); }

 private:
  unsigned before_ = _mm_getcsr();
#else
  static constexpr bool works = false;
  explicit FlushScope(bool /*flushes*/) {}
#endif
};

}  // namespace axfp::matmul::simd
