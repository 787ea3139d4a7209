#include "gpu/gpu_engine.hpp"

#include <array>
#include <boost/dll/shared_library.hpp>
#include <optional>
#include <vector>

#include "gpu/device_reference.hpp"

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

class CudaEngine final : public GpuEngine {
 public:
  CudaEngine(const Design& design, TableMemory memory) : reference_{design, memory, stream_} {}

  void evaluate(std::span<const Operation> operations, std::span<Result> results) override {
    if (operations.empty()) return;
    operations_.upload(operations, stream_);
    results_.reserve(results.size());
    reference_.kernels.batch(reference_.job, operations_.data(), results_.data(), results.size(),
                             stream_.get());
    results_.download(results, stream_);
  }

  std::uint64_t digest(const Stimulus& stimulus, Range range) override {
    std::uint64_t sum = 0;
    if (range.count == 0) return sum;
    sum_.upload({&sum, 1}, stream_);
    gpu::check(cudaEventRecord(start_.get(), stream_.get()));
    reference_.kernels.digest(reference_.job, stimulus, range, sum_.data(), stream_.get());
    gpu::check(cudaEventRecord(end_.get(), stream_.get()));
    sum_.download({&sum, 1}, stream_);
    return sum;
  }

  ErrorTally measure(const Stimulus& stimulus, Range range) override {
    std::vector<ErrorTally> tallies(gpu::max_blocks);
    tallies_.upload(tallies, stream_);
    reference_.kernels.measure(reference_.job, stimulus, range, tallies_.data(), stream_.get());
    tallies_.download(tallies, stream_);
    ErrorTally total;
    for (const ErrorTally& tally : tallies) total.merge(tally);
    return total;
  }

  double kernel_seconds() const override {
    float milliseconds = 0;
    gpu::check(cudaEventElapsedTime(&milliseconds, start_.get(), end_.get()));
    return milliseconds / 1e3;
  }

 private:
  gpu::Stream stream_ = gpu::make_stream();
  gpu::Event start_ = gpu::make_event();
  gpu::Event end_ = gpu::make_event();
  gpu::DeviceReference reference_;
  gpu::DeviceArray<Operation> operations_;
  gpu::DeviceArray<Result> results_;
  gpu::DeviceArray<std::uint64_t> sum_;
  gpu::DeviceArray<ErrorTally> tallies_;
};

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

std::unique_ptr<GpuEngine> make_gpu_engine(const Design& design,
                                           std::optional<TableMemory> memory) {
  use_gpu();
  return std::make_unique<CudaEngine>(design,
                                      memory.value_or(fastest_table_memory(design.core.mant())));
}

}  // namespace axfp
