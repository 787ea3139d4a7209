#include <cuda_fp16.h>

#include "bench/native_digest.hpp"
#include "design/digest.hpp"
#include "gpu/device.hpp"

namespace axfp::bench {
namespace {

constexpr unsigned patterns = 1 << 16;
constexpr unsigned block_threads = 64;

/// A block for each a.
__global__ void native_kernel(unsigned long long* total) {
  std::uint64_t sum = 0;
  for (unsigned b = threadIdx.x; b < patterns; b += block_threads) {
    const __half product = __hmul_rn(__ushort_as_half(blockIdx.x), __ushort_as_half(b));
    sum += digest_term(std::uint64_t{blockIdx.x} * patterns + b, {__half_as_ushort(product)});
  }
  atomicAdd(total + blockIdx.x, sum);
}

}  // namespace

double native_digest_seconds() {
  gpu::DeviceArray<unsigned long long> totals;
  totals.reserve(patterns);
  const gpu::Event start = gpu::make_event();
  const gpu::Event end = gpu::make_event();
  gpu::check(cudaEventRecord(start.get()));
  native_kernel<<<patterns, block_threads>>>(totals.data());
  gpu::check(cudaEventRecord(end.get()));
  gpu::check(cudaEventSynchronize(end.get()));
  float milliseconds = 0;
  gpu::check(cudaEventElapsedTime(&milliseconds, start.get(), end.get()));
  return milliseconds / 1e3;
}

}  // namespace axfp::bench
