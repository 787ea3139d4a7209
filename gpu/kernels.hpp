// Launching the kernels. Every pointer is to device memory, and no call waits.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "engine/stimulus.hpp"
#include "gpu/reference/spec.hpp"
#include "gpu/table_memory.hpp"

namespace axfp::gpu {

struct DeviceTable {
  TableMemory memory = TableMemory::global;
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

void launch_batch(const Job& job, const Operation* operations, Result* results, std::size_t count,
                  cudaStream_t stream);

/// Adds the range's digest to *sum.
void launch_digest(const Job& job, const Stimulus& stimulus, Range range, std::uint64_t* sum,
                   cudaStream_t stream);

}  // namespace axfp::gpu
