#include "analysis/search/evaluator.hpp"
#include "analysis/search/evaluator_kernel.hpp"
#include "gpu/device.hpp"
#include "gpu/status.hpp"

namespace axfp::search {
namespace {

class GpuEvaluator : public Evaluator {
 public:
  explicit GpuEvaluator(const PairList& pairs) : pairs_{pairs} {
    reciprocals_.upload(pairs.reciprocals(), stream_);
  }

  ErrorSums errors_of(const GateCore& core) override {
    use_gpu();  // Each call may come from another thread.
    if (core.gate_count() >= gate_rows_) {
      gate_rows_ = core.gate_count() + spare_rows;
      rows_.reserve((core.first_gate() + gate_rows_) * pairs_.blocks());
      rows_.upload(pairs_.inputs(), stream_);
    }
    ErrorSums sums;
    sums_.upload({&sums, 1}, stream_);
    if (core.gate_count() > 0) gates_.upload(gates_in(core), stream_);

    WordJob job = word_job(core, pairs_.all().size());
    // The GPU is little-endian, like the host, so a block's bits keep their order.
    job.rows = reinterpret_cast<std::uint32_t*>(rows_.data());
    job.reciprocals = reciprocals_.data();
    job.gates = gates_.data();
    launch_evaluator(job, sums_.data(), stream_.get());
    sums_.download({&sums, 1}, stream_);
    return sums;
  }

 private:
  /// Extra rows, so that a core which grows by a few gates needs no new allocation.
  static constexpr std::size_t spare_rows = 64;

  const PairList& pairs_;
  gpu::Stream stream_ = gpu::make_stream();
  gpu::DeviceArray<std::uint32_t> reciprocals_;
  gpu::DeviceArray<Block> rows_;
  std::size_t gate_rows_ = 0;
  gpu::DeviceArray<logic::Graph::Gate> gates_;
  gpu::DeviceArray<ErrorSums> sums_;
};

}  // namespace

std::unique_ptr<Evaluator> make_gpu_evaluator(const PairList& pairs) {
  use_gpu();
  return std::make_unique<GpuEvaluator>(pairs);
}

}  // namespace axfp::search
