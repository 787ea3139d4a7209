#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gpu/device_reference.hpp"
#include "tensor/matmul/cuda/choice.hpp"

namespace axfp::matmul::cuda {

/// One design on the current card: its tables and kernels.
class Card {
 public:
  Card(const Design& design, Mode mode, const std::optional<Plan>& plan, const std::string& only);

  /// Queues a product in device memory, and calls `between` after each part of the work. A caller
  /// that waits there gets parts which are all short.
  void multiply(const MatrixProduct& product, cudaStream_t stream, bool caller_waits,
                const std::function<void()>& between) const;

 private:
  void load(const TunedKernel& kernel);
  void run_tuned(const MatrixProduct& given, int* unfinished, cudaStream_t stream,
                 const std::function<void()>& between) const;

  Mode mode_;
  const std::optional<Plan>& plan_;
  gpu::Stream setup_ = gpu::make_stream();
  gpu::DeviceReference reference_;
  int multiprocessors_ = 0;
  std::array<gpu::DeviceArray<float>, 2> tables_;
  std::vector<LoadedKernel> kernels_;
};

}  // namespace axfp::matmul::cuda
