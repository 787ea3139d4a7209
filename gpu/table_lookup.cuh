// Three places to read a table from. Every thread of a block must construct its lookup.
#pragma once

#include "gpu/cuda_lanes.cuh"
#include "gpu/launchers.hpp"

namespace axfp::gpu {

template <TableMemory memory>
class Lookup {
 public:
  static std::size_t shared_bytes(const DeviceTable& table) {
    return memory == TableMemory::shared ? table.count * sizeof(float) : 0;
  }

  AXFP_LANES explicit Lookup(const DeviceTable& table) : table_{table} {
    if constexpr (memory == TableMemory::shared) {
      for (unsigned k = threadIdx.x; k < table.count; k += blockDim.x) copy()[k] = table.entries[k];
      __syncthreads();
    }
  }

  AXFP_LANES float operator()(std::int32_t entry) const {
    if constexpr (memory == TableMemory::shared) {
      return copy()[entry];
    } else if constexpr (memory == TableMemory::texture) {
      return tex1Dfetch<float>(table_.texture, entry);
    } else {
      return __ldg(table_.entries + entry);
    }
  }

  AXFP_LANES double operator()(std::int64_t entry) const {
    return (*this)(static_cast<std::int32_t>(entry));
  }

 private:
  AXFP_LANES static float* copy() {
    extern __shared__ float entries[];
    return entries;
  }

  DeviceTable table_;
};

}  // namespace axfp::gpu
