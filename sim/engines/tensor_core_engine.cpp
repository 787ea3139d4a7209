#include "sim/engines/tensor_core_engine.hpp"

#include <utility>

#include "gpu/device_operations.hpp"
#include "gpu/status.hpp"
#include "gpu/tensor_core.hpp"

namespace axfp {
namespace {

class TensorCoreEngine final : public Engine {
 public:
  explicit TensorCoreEngine(TensorDesign design) : design_{std::move(design)} {}

  void evaluate(OperationSpan operations, std::span<Result> results) override {
    if (results.empty()) return;
    for (const Mode mode : std::span{operations.modes, operations.size()})
      design_.require_mode(mode);
    operations_.upload(operations, stream_);
    results_.reserve(results.size());
    gpu::check(gpu::run_tensor_core(design_.instruction, operations_.view(), results_.data(),
                                    stream_.get()));
    results_.download(results, stream_);
  }

  std::uint64_t digest(const Stimulus& /*stimulus*/, Range /*range*/) override {
    throw InputError{"a digest includes the flags, and the tensor-core engine has none: use gpu"};
  }

  ErrorTally measure(const Stimulus& /*stimulus*/, Range /*range*/) override {
    throw InputError{"error figures need the flags, and the tensor-core engine has none: use gpu"};
  }

 private:
  TensorDesign design_;
  gpu::Stream stream_ = gpu::make_stream();
  gpu::DeviceOperations operations_;
  gpu::DeviceArray<Result> results_;
};

}  // namespace

std::unique_ptr<Engine> make_tensor_core_engine(const TensorDesign& design) {
  require_tensor_core();
  use_gpu();
  return std::make_unique<TensorCoreEngine>(design);
}

}  // namespace axfp
