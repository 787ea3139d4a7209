// SIMD instructions can't name a rounding direction, so loops that need one switch the thread's.
#pragma once

#include <array>
#include <cfenv>
#include <cstddef>

#include "axfp/mode.hpp"

namespace axfp::reference::simd {

/// Sets this thread's rounding direction, which is nearest everywhere else.
class RoundingScope {
 public:
  explicit RoundingScope(Rounding rounding) : changed_{rounding != Rounding::nearest} {
    constexpr std::array directions{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    if (changed_) std::fesetround(directions[static_cast<std::size_t>(rounding)]);
  }
  RoundingScope(const RoundingScope&) = delete;
  RoundingScope& operator=(const RoundingScope&) = delete;
  ~RoundingScope() {
    if (changed_) std::fesetround(FE_TONEAREST);
  }

 private:
  bool changed_;
};

}  // namespace axfp::reference::simd
