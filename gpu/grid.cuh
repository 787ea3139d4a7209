// The shape of every launch, and sums across its threads.
#pragma once

#include <cstdint>

#include "gpu/kernels.hpp"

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

/// One thread's mismatches, which it must meet in rising order.
class MismatchCounter {
 public:
  __device__ __forceinline__ void note(std::uint64_t index, DeviceTotals* totals) {
    if (count_++ == 0) atomicMin(reinterpret_cast<unsigned long long*>(&totals->lowest), index);
  }

  __device__ __forceinline__ void finish(DeviceTotals* totals) const {
    add_to(&totals->mismatches, count_);
  }

 private:
  unsigned count_ = 0;
};

}  // namespace axfp::gpu
