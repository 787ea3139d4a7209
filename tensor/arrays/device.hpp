// What arrays need of a card. Each call leaves the thread's current card as it found it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "design/design.hpp"
#include "tensor/arrays/elements.hpp"

namespace axfp::arrays {

/// Throws ToolError, with the cause, unless this build can use the card. Work that names no card
/// goes to this one too, unless another is in use for that.
void require_device(int device);

/// Memory for work on this stream. It is taken and given back in the stream's order.
std::shared_ptr<std::byte> allocate_scratch(std::size_t bytes, DeviceStream queue);

/// Memory for any stream. Giving it back waits for the card.
std::shared_ptr<std::byte> allocate_on_device(std::size_t bytes, int device);

/// In either direction.
void queue_copy(void* to, const void* from, std::size_t bytes, DeviceStream queue);

void wait_for(DeviceStream queue);

/// The highest of a column's first `count` patterns. It waits for the stream.
std::uint64_t highest_on_device(const Column& column, std::int64_t count, DeviceStream queue);

/// One design's golden reference on one card.
class DeviceUnit {
 public:
  virtual ~DeviceUnit() = default;
  /// Queues the work, and does not wait for it.
  virtual void evaluate(const Columns& columns, Mode mode, void* stream) const = 0;
};

std::unique_ptr<DeviceUnit> make_device_unit(const Design& design, int device);

}  // namespace axfp::arrays
