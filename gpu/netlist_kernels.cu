#include "engine/digest.hpp"
#include "gpu/device.hpp"
#include "gpu/grid.cuh"
#include "gpu/netlist_kernels.hpp"

namespace axfp::gpu {
namespace {

__global__ void generate_kernel(Stimulus stimulus, Range range, Operation* operations) {
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    operations[k] = operation_at(stimulus, range.first + k);
  }
}

__global__ void slice_kernel(SliceLayout layout, const Operation* operations, std::uint64_t count,
                             std::uint32_t* planes, unsigned threads) {
  for (std::uint64_t thread = thread_number(); thread < threads; thread += thread_count()) {
    const std::uint64_t lane = thread % warp_threads;
    const std::uint64_t first = (thread - lane) * slice_bits + lane;
    layout.for_each_group([&](SliceLayout::Group group) {
      std::uint32_t rows[slice_bits];
      for (int k = 0; k < slice_bits; ++k) {
        rows[k] = group.of(operations[std::min(first + k * warp_threads, count - 1)]);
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
                               Verdict* verdict) {
  std::uint64_t sum = 0;
  Misses misses;
  for (std::uint64_t k = thread_number(); k < range.count; k += thread_count()) {
    const std::uint64_t index = range.first + k;
    const Result own = found.at(index);
    const Result result = wanted != nullptr ? wanted[index - found.first] : own;
    if (own != result) misses.note(index, verdict);
    sum += digest_term(index, result);
  }
  add_to(&verdict->digest, sum);
  misses.finish(verdict);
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

void generate_operations(const Stimulus& stimulus, Range range, Operation* operations,
                         cudaStream_t stream) {
  launch(generate_kernel, range.count, stream, stimulus, range, operations);
}

void slice_operations(SliceLayout layout, const Operation* operations, std::uint64_t count,
                      std::uint32_t* planes, unsigned threads, cudaStream_t stream) {
  launch(slice_kernel, threads, stream, layout, operations, count, planes, threads);
}

void unpack_results(const NetlistResults& found, Range range, Result* results,
                    cudaStream_t stream) {
  launch(unpack_kernel, range.count, stream, found, range, results);
}

void compare_results(const NetlistResults& found, const Result* wanted, Range range,
                     Verdict* verdict, cudaStream_t stream) {
  launch(compare_kernel, range.count, stream, found, wanted, range, verdict);
}

}  // namespace axfp::gpu
