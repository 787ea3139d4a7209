#include "matmul/simd/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "matmul/simd/flush_scope.hpp"

// Highway includes this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "matmul/simd/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define AXFP_LANES HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace axfp::matmul::simd::HWY_NAMESPACE {

// clang-format off
#include "reference/simd/lanes.inc"
AXFP_FOR_BOTH(cut_to_whole, hn::Trunc)
#include "matmul/block_sum.inc"
#include "matmul/simd/doubles.inc"
#if HWY_NATIVE_FMA
#include "matmul/simd/fused.inc"
#endif
// clang-format on

void encode_values(const Encoding encoding, std::span<const double> values, std::uint32_t* words) {
  for (const double value : values) *words++ = encoding.word(value);
}

void accumulate_panels(const Plan& plan, const Panels& panels) {
#if HWY_NATIVE_FMA
  if (plan.is_fused) return accumulate_fused(plan, panels);
#endif
  accumulate_doubles(plan.rules, panels);
}

}  // namespace axfp::matmul::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace axfp::matmul::simd {

HWY_EXPORT(encode_values);
HWY_EXPORT(accumulate_panels);

void encode(const Encoding& encoding, std::span<const double> values, std::uint32_t* words) {
  HWY_DYNAMIC_DISPATCH(encode_values)(encoding, values, words);
}

void accumulate(const Plan& plan, const Panels& panels) {
  HWY_DYNAMIC_DISPATCH(accumulate_panels)(plan, panels);
}

}  // namespace axfp::matmul::simd
#endif
