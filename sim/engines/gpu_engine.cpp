#include "sim/engines/gpu_engine.hpp"

#include <optional>
#include <vector>

#include "gpu/device_operations.hpp"
#include "gpu/device_reference.hpp"

namespace axfp {
namespace {

class CudaEngine final : public GpuEngine {
 public:
  CudaEngine(const Design& design, TableMemory memory) : reference_{design, memory, stream_} {}

  void evaluate(OperationSpan operations, std::span<Result> results) override {
    if (results.empty()) return;
    operations_.upload(operations, stream_);
    results_.reserve(results.size());
    reference_.kernels.batch(reference_.design, operations_.view(), results_.data(), stream_.get());
    results_.download(results, stream_);
  }

  std::uint64_t digest(const Stimulus& stimulus, Range range) override {
    std::uint64_t sum = 0;
    if (range.count == 0) return sum;
    sum_.upload({&sum, 1}, stream_);
    gpu::check(cudaEventRecord(start_.get(), stream_.get()));
    reference_.kernels.digest(reference_.design, stimulus, range, sum_.data(), stream_.get());
    gpu::check(cudaEventRecord(end_.get(), stream_.get()));
    sum_.download({&sum, 1}, stream_);
    return sum;
  }

  ErrorTally measure(const Stimulus& stimulus, Range range) override {
    if (reference_.kernels.measure == nullptr) return Engine::measure(stimulus, range);
    std::vector<ErrorTally> tallies(gpu::max_blocks);
    tallies_.upload(tallies, stream_);
    reference_.kernels.measure(reference_.design, stimulus, range, tallies_.data(), stream_.get());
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
  gpu::DeviceOperations operations_;
  gpu::DeviceArray<Result> results_;
  gpu::DeviceArray<std::uint64_t> sum_;
  gpu::DeviceArray<ErrorTally> tallies_;
};

}  // namespace

std::unique_ptr<GpuEngine> make_gpu_engine(const Design& design,
                                           std::optional<TableMemory> memory) {
  use_gpu();
  return std::make_unique<CudaEngine>(design,
                                      memory.value_or(fastest_table_memory(design.core.mant())));
}

}  // namespace axfp
