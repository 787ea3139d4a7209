// The GPU operations that arrays need: memory, copies, and element-wise evaluation. No CUDA type
// appears here, so that a build without CUDA can link without_cuda.cpp instead. Each call restores
// the thread's current device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "design/design.hpp"
#include "tensor/arrays/elements.hpp"

namespace axfp::arrays {

/// Throws ToolError, with the cause, unless this build can use the GPU. It also becomes the GPU for
/// work that names none, unless one was already chosen.
void require_device(int device);

/// Memory for work on one stream, allocated and freed in that stream's order.
std::shared_ptr<std::byte> allocate_scratch(std::size_t bytes, DeviceStream queue);

/// Memory for any stream. Freeing it waits for the GPU.
std::shared_ptr<std::byte> allocate_on_device(std::size_t bytes, int device);

/// Queues a copy, to the GPU or from it.
void queue_copy(void* to, const void* from, std::size_t bytes, DeviceStream queue);

void wait_for(DeviceStream queue);

/// The highest bit pattern among a column's first `count` elements. This waits for the stream.
std::uint64_t highest_on_device(const Column& column, std::int64_t count, DeviceStream queue);

/// One design's golden reference on one GPU.
class DeviceUnit {
 public:
  virtual ~DeviceUnit() = default;
  /// Queues the work, and does not wait for it.
  virtual void evaluate(const Columns& columns, Mode mode, void* stream) const = 0;
};

std::unique_ptr<DeviceUnit> make_device_unit(const Design& design, int device);

}  // namespace axfp::arrays
