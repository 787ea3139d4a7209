// Memory that is allocated and freed in a stream's order, so that the host never waits for it.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace axfp::matmul::cuda {

/// A product's panels take no more, and each card's pool keeps as much for the next.
inline constexpr std::int64_t most_scratch_bytes = std::int64_t{512} << 20;

/// On the current card. All of it is freed with the Scratch, behind the work that is queued by
/// then.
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
