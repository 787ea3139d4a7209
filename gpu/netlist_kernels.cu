#include "design/digest.hpp"
#include "gpu/device.hpp"
#include "gpu/grid.cuh"
#include "gpu/netlist_kernels.hpp"

namespace axfp::gpu {
namespace {

__global__ void empty_kernel() {}

__global__ void slice_kernel(const __grid_constant__ SliceLayout layout, OperationSpan operations,
                             std::uint32_t* planes, unsigned threads) {
  for (std::uint64_t thread = thread_number(); thread < threads; thread += thread_count()) {
    const std::uint64_t lane = thread % warp_threads;
    const std::uint64_t first = (thread - lane) * slice_bits + lane;
    layout.for_each_group([&](SliceLayout::Group group) {
      std::uint32_t rows[slice_bits];
      for (int k = 0; k < slice_bits; ++k) {
        rows[k] = group.of(operations, std::min(first + k * warp_threads, operations.size() - 1));
      }
      transpose(rows, rows);
      for (int bit = 0; bit < group.inputs; ++bit) {
        planes[static_cast<std::uint64_t>(group.first_input + bit) * threads + thread] = rows[bit];
      }
    });
  }
}

__global__ void unpack_kernel(NetlistResults found, Range range, Result* results) {
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    results[k] = found.at(range.first + k);
  }
}

__global__ void compare_kernel(NetlistResults found, const Result* wanted, Range range,
                               DeviceTotals* totals) {
  std::uint64_t sum = 0;
  MismatchCounter mismatches;
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    const std::uint64_t index = range.first + k;
    const Result own = found.at(index);
    const Result result = wanted != nullptr ? wanted[index - found.first] : own;
    if (own != result) mismatches.note(index, totals);
    sum += digest_term(index, result);
  }
  add_to(&totals->digest, sum);
  mismatches.finish(totals);
}

template <class... Arguments>
void launch(void (*kernel)(Arguments...), std::uint64_t work, cudaStream_t stream,
            std::type_identity_t<Arguments>... arguments) {
  const auto blocks =
      static_cast<unsigned>(std::min<std::uint64_t>(4 * max_blocks, work / block_threads + 1));
  kernel<<<blocks, block_threads, 0, stream>>>(arguments...);
  check(cudaGetLastError());
}

}  // namespace

cudaError_t probe_kernels() {
  cudaFuncAttributes attributes;
  return cudaFuncGetAttributes(&attributes, empty_kernel);
}

void slice_operations(const SliceLayout& layout, OperationSpan operations, std::uint32_t* planes,
                      unsigned threads, cudaStream_t stream) {
  launch(slice_kernel, threads, stream, layout, operations, planes, threads);
}

void unpack_results(const NetlistResults& found, Range range, Result* results,
                    cudaStream_t stream) {
  launch(unpack_kernel, range.count, stream, found, range, results);
}

void compare_results(const NetlistResults& found, const Result* wanted, Range range,
                     DeviceTotals* totals, cudaStream_t stream) {
  launch(compare_kernel, range.count, stream, found, wanted, range, totals);
}

}  // namespace axfp::gpu
