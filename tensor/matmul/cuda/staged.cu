// The kernel for tables with M from 8 to 11, which fit no cache near a thread. A tile has few rows
// and very many columns. For each step, each row's line of the table is copied to shared memory,
// where all the columns look their products up.
#include <string>

#include "tensor/matmul/cuda/cores.cuh"

namespace axfp::matmul::cuda {
namespace {
namespace staged {

constexpr int threads = 512;
constexpr int columns = 4 * threads;
/// The entries of all rows' lines for one step.
constexpr int stage_entries = 1 << 14;

template <int rows>
__global__ __launch_bounds__(threads, 1) void sum_staged(Panels panels, SumRules rules) {
  constexpr int line_entries = stage_entries / rows;
  constexpr int line_threads = threads / rows;
  auto& lines = shared_memory<float[2][rows][line_entries]>();
  const int copied_row = threadIdx.x / line_threads;

  for_each_tile<rows, columns>(panels, [&](const Tile& tile) {
    const auto stored = [&](int row) -> auto& {
      return group_at<4>(tile.sums + row * panels.columns + 4 * threadIdx.x);
    };
    // These read the last step again, rather than past the end.
    const auto copied_word = [&](int k) {
      return __ldg(tile.left + min(k, tile.depth - 1) * panels.rows + copied_row);
    };
    const auto right_words = [&](int k) {
      return group_at<4>(tile.right + min(k, tile.depth - 1) * panels.columns + 4 * threadIdx.x);
    };
    const auto copy = [&](int half, std::uint32_t word) {
      const float* const from = panels.table + (word & fraction_bits);
      for (int first = threadIdx.x % line_threads * 4; first < 1 << rules.index_bits;
           first += 4 * line_threads)
        __pipeline_memcpy_async(&lines[half][copied_row][first], from + first, sizeof(uint4));
      __pipeline_commit();
    };

    Group<float, 4> sums[rows];
#pragma unroll
    for (int row = 0; row < rows; ++row)
      sums[row] = tile.continues ? stored(row) : Group<float, 4>{};
    copy(0, copied_word(0));
    std::uint32_t next_word = copied_word(1);
    auto next_right = right_words(0);
    for (int k = 0; k < tile.depth; ++k) {
      const auto right = next_right;
      __pipeline_wait_prior(0);
      __syncthreads();
      copy(~k & 1, next_word);
      next_word = copied_word(k + 2);
      next_right = right_words(k + 1);
#pragma unroll
      for (int first = 0; first < rows; first += 4) {
        const auto left = group_at<4>(tile.left + k * panels.rows + first);
        for_each_index<4, 4>([&](int row, int column) {
          const float product = lines[k & 1][first + row][right[column] & fraction_bits];
          float& sum = sums[first + row][column];
          sum = flushing_fma(product * scale_in(right[column]), scale_in(left[row]), sum);
        });
      }
    }
    __pipeline_wait_prior(0);
#pragma unroll
    for (int row = 0; row < rows; ++row) stored(row) = sums[row];
  });
}

template <int rows>
TunedKernel kernel_of(double clocks) {
  return {reinterpret_cast<const void*>(sum_staged<rows>),
          "staged",
          Entries::floats,
          rows,
          columns,
          1,
          threads,
          2 * stage_entries * sizeof(float),
          clocks,
          clocks,
          "sum_stagedILi" + std::to_string(rows) + 'E'};
}

}  // namespace staged
}  // namespace

TunedKernel staged_kernel(int index_bits) {
  return index_bits > 10 ? staged::kernel_of<8>(2600) : staged::kernel_of<16>(4300);
}

}  // namespace axfp::matmul::cuda
