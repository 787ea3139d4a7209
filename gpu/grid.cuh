// The shape of every launch, and sums across its threads.
#pragma once

#include <cstdint>

#include "gpu/launchers.hpp"

namespace axfp::gpu {

inline constexpr unsigned block_threads = 256;
inline constexpr unsigned warp_threads = 32;

__device__ __forceinline__ std::uint64_t thread_number() {
  return std::uint64_t{blockIdx.x} * block_threads + threadIdx.x;
}

__device__ __forceinline__ std::uint64_t thread_count() {
  return std::uint64_t{gridDim.x} * block_threads;
}

/// Every thread of a warp must call this.
__device__ __forceinline__ void add_to(std::uint64_t* total, std::uint64_t term) {
  for (unsigned distance = warp_threads / 2; distance > 0; distance /= 2) {
    term += __shfl_down_sync(~0U, term, distance);
  }
  if (threadIdx.x % warp_threads == 0) {
    atomicAdd(reinterpret_cast<unsigned long long*>(total), term);
  }
}

/// The least of a warp's values. Every thread of the warp must call this.
__device__ __forceinline__ int least_in_warp(int value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_min_sync(~0U, value);
#else
  for (unsigned distance = warp_threads / 2; distance > 0; distance /= 2)
    value = min(value, __shfl_xor_sync(~0U, value, distance));
  return value;
#endif
}

/// One thread's mismatches.
class MismatchCounter {
 public:
  __device__ __forceinline__ void note(std::uint64_t index) {
    ++count_;
    lowest_ = min(lowest_, index);
  }

  __device__ __forceinline__ void finish(DeviceTotals* totals) const {
    add_to(&totals->mismatches, count_);
    if (count_ > 0) atomicMin(reinterpret_cast<unsigned long long*>(&totals->lowest), lowest_);
  }

 private:
  unsigned count_ = 0;
  std::uint64_t lowest_ = UINT64_MAX;
};

}  // namespace axfp::gpu
