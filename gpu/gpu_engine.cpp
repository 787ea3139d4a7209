#include "gpu/gpu_engine.hpp"

#include <optional>
#include <vector>

#include "gpu/device.hpp"
#include "gpu/kernels.hpp"

namespace axfp {
namespace {

GpuStatus probe_gpu() {
  int driver_version = 0;
  if (cudaDriverGetVersion(&driver_version) != cudaSuccess || driver_version == 0) {
    return {false, "no NVIDIA driver is installed; it needs one for CUDA " +
                       std::to_string(CUDART_VERSION / 1000) + ", and a card"};
  }
  cudaDeviceProp properties{};
  cudaError_t status = cudaGetDeviceProperties(&properties, 0);
  if (status == cudaSuccess) status = gpu::probe_kernels();
  if (status != cudaSuccess) return {false, cudaGetErrorString(status)};
  return {true, properties.name};
}

class CudaEngine final : public GpuEngine {
 public:
  CudaEngine(const Design& design, TableMemory memory) : job_{reference::Spec{design}, {}} {
    if (const Table* table = design.core.table()) upload(*table, memory);
    kernels_ = design.unit == Unit::mul ? gpu::mul_kernels(job_) : gpu::cosh_kernels(job_);
  }

  void evaluate(std::span<const Operation> operations, std::span<Result> results) override {
    if (operations.empty()) return;
    operations_.upload(operations, stream_);
    results_.reserve(results.size());
    kernels_.batch(job_, operations_.data(), results_.data(), results.size(), stream_.get());
    results_.download(results, stream_);
  }

  std::uint64_t digest(const Stimulus& stimulus, Range range) override {
    std::uint64_t sum = 0;
    if (range.count == 0) return sum;
    sum_.upload({&sum, 1}, stream_);
    gpu::check(cudaEventRecord(start_.get(), stream_.get()));
    kernels_.digest(job_, stimulus, range, sum_.data(), stream_.get());
    gpu::check(cudaEventRecord(end_.get(), stream_.get()));
    sum_.download({&sum, 1}, stream_);
    return sum;
  }

  ErrorTally measure(const Stimulus& stimulus, Range range) override {
    std::vector<ErrorTally> tallies(gpu::max_blocks);
    tallies_.upload(tallies, stream_);
    kernels_.measure(job_, stimulus, range, tallies_.data(), stream_.get());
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
  void upload(const Table& table, TableMemory memory) {
    // Entries are below 2^24, so floats hold them exactly.
    const std::vector<float> entries(table.products().begin(), table.products().end());
    entries_.upload(entries, stream_);
    gpu::check(cudaStreamSynchronize(stream_.get()));
    texture_.emplace(entries_.data(), entries.size());
    job_.table = {memory, entries_.data(), static_cast<int>(entries.size()), texture_->object()};
  }

  gpu::Job job_;
  gpu::Kernels kernels_{};
  gpu::Stream stream_ = gpu::make_stream();
  gpu::Event start_ = gpu::make_event();
  gpu::Event end_ = gpu::make_event();
  gpu::DeviceArray<float> entries_;
  std::optional<gpu::Texture> texture_;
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

std::unique_ptr<GpuEngine> make_gpu_engine(const Design& design,
                                           std::optional<TableMemory> memory) {
  require_gpu();
  return std::make_unique<CudaEngine>(design,
                                      memory.value_or(fastest_table_memory(design.core.mant())));
}

}  // namespace axfp
