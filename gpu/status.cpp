#include "gpu/status.hpp"

#include <boost/dll/shared_library.hpp>

#include <array>
#include <map>
#include <mutex>
#include <optional>

#include "gpu/cuda_versions.hpp"
#include "gpu/device.hpp"
#include "gpu/device_scope.hpp"
#include "gpu/launchers.hpp"

namespace axfp {
namespace {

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

/// Why a call failed. `architecture` is the GPU's, or 0 if that is not known.
std::string cause_of(cudaError_t status, int architecture) {
  gpu::CudaVersions versions{.toolkit = CUDART_VERSION};
  const bool blames_driver = status == cudaErrorInsufficientDriver ||
                             status == cudaErrorUnsupportedPtxVersion ||
                             status == cudaErrorCallRequiresNewerDriver;
  if (!blames_driver || cudaDriverGetVersion(&versions.driver) != cudaSuccess)
    return cudaGetErrorString(status);
  return gpu::why_driver_is_too_old(versions, architecture).value_or(cudaGetErrorString(status));
}

/// Opens a context on that GPU, and on no other.
GpuStatus probe_gpu(int device) {
  int driver_version = 0;
  if (cudaDriverGetVersion(&driver_version) != cudaSuccess || driver_version == 0) {
    return {false, "no NVIDIA driver is installed; it needs one for CUDA " +
                       std::to_string(CUDART_VERSION / 1000) + ", and a GPU"};
  }
  cudaDeviceProp properties{};
  cudaFuncAttributes kernel{};
  cudaError_t status = cudaGetDeviceProperties(&properties, device);
  if (status == cudaSuccess) {
    const gpu::SavedContext callers;
    status = cudaSetDevice(device);
    if (status == cudaSuccess) status = gpu::probe_kernels(kernel);
  }
  const int architecture = 10 * properties.major + properties.minor;
  if (status == cudaSuccess)
    return {true, properties.name, architecture, kernel.ptxVersion < kernel.binaryVersion};
  // The failure must not be taken for that of a later launch on another GPU.
  cudaGetLastError();
  return {false, cause_of(status, architecture)};
}

/// What is known of the GPUs. Each is probed once, when it is first needed.
class Gpus {
 public:
  void choose(int number) { wanted_ = number; }

  int chosen() {
    const std::lock_guard lock{mutex_};
    if (!chosen_) {
      int count = 0;
      chosen_ = cudaGetDeviceCount(&count) == cudaSuccess && count > 0 ? wanted_ % count : 0;
    }
    return *chosen_;
  }

  const GpuStatus& status(int device) {
    const std::lock_guard lock{mutex_};
    const auto known = statuses_.find(device);
    return known != statuses_.end() ? known->second : statuses_[device] = probe_gpu(device);
  }

  void adopt(int device) {
    const std::lock_guard lock{mutex_};
    const auto known = chosen_ ? statuses_.find(*chosen_) : statuses_.end();
    if (!chosen_ || (known != statuses_.end() && !known->second.works)) chosen_ = device;
  }

 private:
  std::mutex mutex_;
  int wanted_ = 0;
  std::optional<int> chosen_;
  std::map<int, GpuStatus> statuses_;
};

Gpus& gpus() {
  static Gpus known;
  return known;
}

}  // namespace

void gpu::check(cudaError_t status) {
  if (status != cudaSuccess) throw ToolError{"the GPU failed: {}", cause_of(status, 0)};
}

const GpuStatus& gpu_status() { return gpus().status(gpus().chosen()); }

void choose_gpu(int number) { gpus().choose(number); }

void adopt_gpu(int device) {
  const GpuStatus& status = gpus().status(device);
  if (!status.works) throw ToolError{"axfp can't use cuda:{}: {}", device, status.detail};
  gpus().adopt(device);
}

int chosen_gpu() {
  require_gpu();
  return gpus().chosen();
}

void use_gpu() { gpu::check(cudaSetDevice(chosen_gpu())); }

std::string gpu_driver() {
  int version = 0;
  gpu::check(cudaDriverGetVersion(&version));
  return fmt::format("{} ({})", driver_release(), gpu::cuda_name(version));
}

}  // namespace axfp
