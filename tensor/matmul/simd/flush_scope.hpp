#pragma once

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

namespace axfp::matmul::simd {

/// Has this thread flush subnormal operands, and results that are tiny after rounding, as x86 can.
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
