// Runs a design's matrix products on one GPU.
//
// 1. Choose the tuned kernel that should be fastest for the product's shape, and whether to
//    transpose the product (choice.hpp).
// 2. Cut the product into blocks whose panels fit the scratch memory (shape.hpp).
// 3. Pack, sum and store each block (panel_kernels.hpp).
// 4. Finish the results of lines with rare operands (rare_operands.hpp).
// 5. Recompute on the golden reference the elements that are still unfinished. For a design with no
//    tuned kernel, this step computes all elements.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gpu/device_reference.hpp"
#include "gpu/loaded_kernel.hpp"
#include "tensor/matmul/cuda/choice.hpp"

namespace axfp::matmul::cuda {

/// A design's tables and kernels, loaded on the current GPU.
class GpuMultiplier {
 public:
  GpuMultiplier(const Design& design, Mode mode, const ValueFormats& formats,
                const std::optional<Plan>& plan, const std::string& only);

  /// Queues a product whose arrays are in device memory, and calls `between` after each part of the
  /// work. Set `caller_waits` if `between` waits for the stream: the parts are then kept short, so
  /// that it can cancel promptly.
  void multiply(const MatrixProduct& product, cudaStream_t stream, bool caller_waits,
                const std::function<void()>& between) const;

 private:
  /// Empty if this GPU can't run it.
  std::optional<ReadyKernel> load(TunedKernel kernel) const;
  void launch(const ReadyKernel& kernel, Panels panels, SumRules rules, cudaStream_t stream) const;
  /// Returns false, and does nothing, unless the product suits run_directly().
  bool try_directly(const MatrixProduct& given, int* unfinished, cudaStream_t stream) const;
  void run_tuned(const MatrixProduct& given, int* unfinished, cudaStream_t stream,
                 const std::function<void()>& between) const;

  Mode mode_;
  ValueFormats formats_;
  const std::optional<Plan>& plan_;
  gpu::Stream setup_ = gpu::make_stream();
  gpu::DeviceReference reference_;
  int multiprocessors_ = 0;
  std::array<gpu::DeviceArray<float>, 2> tables_;
  std::vector<ReadyKernel> kernels_;
  /// Sums the tiles that another kernel gives up.
  std::optional<ReadyKernel> in_doubles_;
  /// From adder_of(), and the kernels that have been compiled with it so far.
  std::string adder_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, gpu::LoadedKernel> with_adder_;
};

}  // namespace axfp::matmul::cuda
