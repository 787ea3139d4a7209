#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "design/design.hpp"
#include "gpu/device.hpp"
#include "gpu/kernels.hpp"

namespace axfp::gpu {

inline Kernels kernels_for(const DeviceDesign& design) {
  switch (design.spec.unit) {
    case UnitKind::mul: return mul_kernels(design);
    case UnitKind::cosh: return cosh_kernels(design);
    case UnitKind::convert: return convert_kernels(design);
    case UnitKind::dot: return dot_kernels(design);
  }
  throw std::logic_error{"there is no such unit"};
}

/// One design's golden reference on the device: its kernels, and its table if it has one.
class DeviceReference {
 public:
  DeviceReference(const Design& given, TableMemory memory, const Stream& stream)
      : design{reference::Spec{given}, {}} {
    if (const Table* table = given.core.table()) {
      // Entries are below 2^24, so floats hold them exactly.
      const std::vector<float> entries(table->products().begin(), table->products().end());
      entries_.upload(entries, stream);
      check(cudaStreamSynchronize(stream.get()));
      texture_.emplace(entries_.data(), entries.size());
      design.table = {memory, entries_.data(), static_cast<int>(entries.size()),
                      texture_->object()};
    }
    kernels = kernels_for(design);
  }

  DeviceDesign design;
  Kernels kernels{};

 private:
  DeviceArray<float> entries_;
  std::optional<Texture> texture_;
};

}  // namespace axfp::gpu
