// Memory that is allocated and freed in a stream's order, so that the host never waits for it.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace axfp::matmul::cuda {

/// The most memory that a product's panels take. Each GPU's pool keeps enough for the next product.
inline constexpr std::int64_t most_scratch_bytes = std::int64_t{512} << 20;

/// Allocations on the current GPU. Destroying the Scratch frees them, after the work that is queued
/// by then.
class Scratch {
 public:
  explicit Scratch(cudaStream_t stream) : stream_{stream} {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  template <class T>
  T* allocate(std::size_t count) {
    return static_cast<T*>(allocate_bytes(count * sizeof(T)));
  }

 private:
  void* allocate_bytes(std::size_t bytes);

  cudaStream_t stream_;
  std::vector<void*> allocations_;
};

}  // namespace axfp::matmul::cuda
