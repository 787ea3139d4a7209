// Takes the place of device.cpp where the build has no CUDA.
#include "gpu/status.hpp"
#include "tensor/arrays/device.hpp"

namespace axfp::arrays {
namespace {

[[noreturn]] void refuse_gpu() {
  throw ToolError{"an array is on a CUDA device, but {}", gpu_status().detail};
}

}  // namespace

void require_device(int) { refuse_gpu(); }

std::shared_ptr<std::byte> allocate_scratch(std::size_t, DeviceStream) { refuse_gpu(); }

std::shared_ptr<std::byte> allocate_on_device(std::size_t, int) { refuse_gpu(); }

void queue_copy(void*, const void*, std::size_t, DeviceStream) { refuse_gpu(); }

void wait_for(DeviceStream) { refuse_gpu(); }

std::uint64_t highest_on_device(const Column&, std::int64_t, DeviceStream) { refuse_gpu(); }

std::unique_ptr<DeviceUnit> make_device_unit(const Design&, int) { refuse_gpu(); }

}  // namespace axfp::arrays
