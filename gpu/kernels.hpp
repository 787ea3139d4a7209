// Launching the kernels. Every pointer is to device memory, and no call waits.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "engine/error_tally.hpp"
#include "engine/stimulus.hpp"
#include "gpu/reference/spec.hpp"
#include "gpu/table_memory.hpp"

namespace axfp::gpu {

struct DeviceTable {
  TableMemory memory = TableMemory::texture;
  const float* entries = nullptr;
  int count = 0;
  cudaTextureObject_t texture = 0;
};

struct Job {
  reference::Spec spec;
  DeviceTable table;
};

/// Whether the current device can run the code in this build.
cudaError_t probe_kernels();

inline constexpr int max_blocks = 2048;

struct Kernels {
  void (*batch)(const Job&, const Operation*, Result*, std::size_t count, cudaStream_t);
  /// Adds the range's digest to *sum.
  void (*digest)(const Job&, const Stimulus&, Range, std::uint64_t* sum, cudaStream_t);
  /// Merges the range's errors into max_blocks tallies.
  void (*measure)(const Job&, const Stimulus&, Range, ErrorTally* tallies, cudaStream_t);
};

Kernels mul_kernels(const Job& job);
Kernels cosh_kernels(const Job& job);

}  // namespace axfp::gpu
