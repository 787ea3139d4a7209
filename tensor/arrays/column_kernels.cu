#include "gpu/device.hpp"
#include "gpu/grid.cuh"
#include "tensor/arrays/column_kernels.hpp"

namespace axfp::arrays {
namespace {

template <class Step>
__global__ void run_steps(std::uint64_t count, const __grid_constant__ Step step) {
  for (std::uint64_t row = gpu::thread_number(); row < count; row += gpu::thread_count()) step(row);
}

template <class Step>
void for_each_row(std::uint64_t count, cudaStream_t stream, const Step& step) {
  const std::uint64_t blocks = (count + gpu::block_threads - 1) / gpu::block_threads;
  run_steps<<<std::min<std::uint64_t>(blocks, +gpu::max_blocks), gpu::block_threads, 0, stream>>>(
      count, step);
  gpu::check(cudaGetLastError());
}

}  // namespace

void read_column(const Column& column, Range range, std::uint64_t* patterns, cudaStream_t stream) {
  for_each_row(range.count, stream, [=] __device__(std::uint64_t row) {
    patterns[row] = column.read(range.first + row);
  });
}

void write_column(const Column& column, Range range, const Result* results, bool is_flags,
                  cudaStream_t stream) {
  for_each_row(range.count, stream, [=] __device__(std::uint64_t row) {
    column.write(range.first + row, is_flags ? results[row].flags : results[row].bits);
  });
}

void fill_modes(Mode* modes, std::uint64_t count, Mode mode, cudaStream_t stream) {
  for_each_row(count, stream, [=] __device__(std::uint64_t row) { modes[row] = mode; });
}

void find_highest(const Column& column, std::uint64_t count, std::uint64_t* highest,
                  cudaStream_t stream) {
  for_each_row(count, stream, [=] __device__(std::uint64_t row) {
    const std::uint64_t pattern = column.read(row);
    if (pattern > *highest) atomicMax(reinterpret_cast<unsigned long long*>(highest), pattern);
  });
}

}  // namespace axfp::arrays
