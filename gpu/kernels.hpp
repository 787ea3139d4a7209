// Launching the kernels. Every pointer is to device memory, and no call waits.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "engine/bit_slices.hpp"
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

/// Where a netlist's kernel left the results of the indices from `first` on.
struct NetlistResults {
  SliceLayout layout;
  const std::uint32_t* words = nullptr;
  std::uint64_t stride = 0;
  std::uint64_t first = 0;

  constexpr Result at(std::uint64_t index) const {
    return layout.result_at(words + (index - first), stride);
  }
};

struct Verdict {
  std::uint64_t digest = 0;
  std::uint64_t mismatches = 0;
  std::uint64_t lowest = UINT64_MAX;
};

struct Kernels {
  void (*batch)(const Job&, const Operation*, Result*, std::size_t count, cudaStream_t);
  /// Adds the range's digest to *sum.
  void (*digest)(const Job&, const Stimulus&, Range, std::uint64_t* sum, cudaStream_t);
  /// Adds a range of a space to *verdict: where the netlist differs, and perhaps the digest.
  void (*compare)(const Job&, const Stimulus&, Range, const NetlistResults&, bool with_digest,
                  Verdict* verdict, cudaStream_t);
  /// Merges the range's errors into max_blocks tallies.
  void (*measure)(const Job&, const Stimulus&, Range, ErrorTally* tallies, cudaStream_t);
};

Kernels mul_kernels(const Job& job);
Kernels cosh_kernels(const Job& job);

}  // namespace axfp::gpu
