#pragma once

#include <cstdint>
#include <map>

#include "gpu/device.hpp"
#include "gpu/kernels.hpp"
#include "gpu/loaded_kernel.hpp"
#include "sim/netlist/specialiser.hpp"
#include "support/context.hpp"

namespace axfp {

/// Runs a netlist's gates on the device. No call waits, and each one's results replace the last
/// one's.
class GpuGates {
 public:
  /// `blank` says what counts as a match, and the results that come back carry that.
  GpuGates(Netlist netlist, const SliceLayout& layout, const gpu::NetlistResults& blank,
           Context context, cudaStream_t stream);

  /// On operations in device memory, which stand for the indices from `first` on.
  gpu::NetlistResults run_listed(OperationSpan operations, std::uint64_t first);

  /// Room for a kernel to write so many cases into.
  gpu::NetlistCases make_room(std::uint64_t count);
  /// The gates' results for those cases, and the ones that they should have given.
  gpu::NetlistResults run_cases(Range range);
  gpu::NetlistResults wanted_of(gpu::NetlistResults found) const;

  /// Calls `use` with each chunk of a space's range, and its results.
  template <class Use>
  void count_through(const Stimulus& stimulus, Range range, Use use) {
    for (const auto& [piece, netlist] : specialiser_.divide(stimulus, range)) {
      for (std::uint64_t number = 0; number < piece.block_count(counted_chunk); ++number) {
        const Range chunk = piece.block(number, counted_chunk);
        use(chunk, run_counting(*netlist, stimulus, chunk));
      }
    }
  }

 private:
  /// Results wait in device memory between kernels, in up to 12 bytes each.
  static constexpr std::uint64_t counted_chunk = std::uint64_t{1} << 27;

  const gpu::LoadedKernel& kernel_of(const Netlist& netlist);
  gpu::NetlistResults run_counting(const Netlist& netlist, const Stimulus& stimulus, Range range);
  gpu::NetlistResults launch(const Netlist& netlist, const std::uint32_t* inputs, Range range,
                             const Space& space, CountingPatterns patterns);

  SliceLayout layout_;
  gpu::NetlistResults blank_;
  Context context_;
  cudaStream_t stream_;
  Specialiser specialiser_;
  std::map<const Netlist*, gpu::LoadedKernel> kernels_;
  gpu::DeviceArray<std::uint32_t> inputs_;
  gpu::DeviceArray<std::uint32_t> wanted_;
  gpu::DeviceArray<std::uint32_t> words_;
};

}  // namespace axfp
