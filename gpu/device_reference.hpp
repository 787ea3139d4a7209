#pragma once

#include <optional>
#include <vector>

#include "gpu/device.hpp"
#include "gpu/kernels.hpp"

namespace axfp::gpu {

/// One design's golden reference on the device: its kernels, and its table if it has one.
class DeviceReference {
 public:
  DeviceReference(const Design& design, TableMemory memory, const Stream& stream)
      : job{reference::Spec{design}, {}} {
    if (const Table* table = design.core.table()) {
      // Entries are below 2^24, so floats hold them exactly.
      const std::vector<float> entries(table->products().begin(), table->products().end());
      entries_.upload(entries, stream);
      check(cudaStreamSynchronize(stream.get()));
      texture_.emplace(entries_.data(), entries.size());
      job.table = {memory, entries_.data(), static_cast<int>(entries.size()), texture_->object()};
    }
    kernels = design.unit == Unit::mul ? mul_kernels(job) : cosh_kernels(job);
  }

  Job job;
  Kernels kernels{};

 private:
  DeviceArray<float> entries_;
  std::optional<Texture> texture_;
};

}  // namespace axfp::gpu
