#include "gpu/status.hpp"

#include <boost/dll/shared_library.hpp>

#include <array>

#include "gpu/device.hpp"
#include "gpu/kernels.hpp"

namespace axfp {
namespace {

int chosen_gpu = 0;

/// The run-time library knows only which CUDA the driver is for; NVML comes with the driver.
std::string driver_release() {
  try {
    const boost::dll::shared_library nvml{"libnvidia-ml.so.1",
                                          boost::dll::load_mode::search_system_folders};
    if (nvml.get<int()>("nvmlInit_v2")() != 0) return "unknown";
    std::array<char, 80> text{};
    nvml.get<int(char*, unsigned)>("nvmlSystemGetDriverVersion")(text.data(), text.size());
    nvml.get<int()>("nvmlShutdown")();
    return text.data();
  } catch (const boost::system::system_error&) {
    return "unknown";
  }
}

GpuStatus probe_gpu() {
  int driver_version = 0;
  if (cudaDriverGetVersion(&driver_version) != cudaSuccess || driver_version == 0) {
    return {false, "no NVIDIA driver is installed; it needs one for CUDA " +
                       std::to_string(CUDART_VERSION / 1000) + ", and a card"};
  }
  int count = 0;
  cudaDeviceProp properties{};
  cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess) status = cudaSetDevice(chosen_gpu %= count);
  if (status == cudaSuccess) status = cudaGetDeviceProperties(&properties, chosen_gpu);
  if (status == cudaSuccess) status = gpu::probe_kernels();
  if (status != cudaSuccess) return {false, cudaGetErrorString(status)};
  return {true, properties.name, 10 * properties.major + properties.minor};
}

}  // namespace

void gpu::check(cudaError_t status) {
  if (status != cudaSuccess) throw ToolError{"the GPU failed: {}", cudaGetErrorString(status)};
}

const GpuStatus& gpu_status() {
  static const GpuStatus status = probe_gpu();
  return status;
}

void choose_gpu(int number) { chosen_gpu = number; }

void use_gpu() {
  require_gpu();
  gpu::check(cudaSetDevice(chosen_gpu));
}

std::string gpu_driver() {
  int version = 0;
  gpu::check(cudaDriverGetVersion(&version));
  return fmt::format("{} (CUDA {}.{})", driver_release(), version / 1000, version % 1000 / 10);
}

}  // namespace axfp
