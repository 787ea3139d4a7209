#include "tensor/matmul/cuda/scratch.hpp"

#include <map>
#include <mutex>

#include "gpu/device.hpp"

namespace axfp::matmul::cuda {
namespace {

/// A pool for axfp alone. The GPU's default pool releases its memory at every synchronisation, and
/// its settings belong to the host program.
cudaMemPool_t private_pool() {
  static std::mutex mutex;
  static std::map<int, cudaMemPool_t> pools;
  int device = 0;
  gpu::check(cudaGetDevice(&device));
  const std::lock_guard lock{mutex};
  cudaMemPool_t& pool = pools[device];
  if (pool == nullptr) {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, device};
    gpu::check(cudaMemPoolCreate(&pool, &properties));
    // The pool grows in pieces, so it needs more than one product asks for.
    std::uint64_t kept = 2 * most_scratch_bytes;
    gpu::check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept));
  }
  return pool;
}

}  // namespace

Scratch::~Scratch() {
  for (void* allocation : allocations_) cudaFreeAsync(allocation, stream_);
}

void* Scratch::allocate_bytes(std::size_t bytes) {
  void* allocation = nullptr;
  const cudaError_t status = cudaMallocFromPoolAsync(&allocation, bytes, private_pool(), stream_);
  // A lack of memory must not be taken for a failure of the next launch.
  if (status != cudaSuccess) cudaGetLastError();
  gpu::check(status);
  return allocations_.emplace_back(allocation);
}

}  // namespace axfp::matmul::cuda
