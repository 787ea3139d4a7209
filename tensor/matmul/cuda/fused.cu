// The kernel for designs whose dot operation is an fp32 fused multiply-add: a tiled matrix product
// on the GPU's FMA, in several tile sizes. A warp's lanes share their rows, and each has its own
// columns.
#include <string>

#include "tensor/matmul/cuda/cores.cuh"

namespace axfp::matmul::cuda {
namespace {

template <int rows_each, int columns_each, int warps, int stage_steps, int stage_count,
          int unrolled_steps = stage_steps>
struct Tiling {
  static constexpr int unrolled = unrolled_steps;
  /// How many blocks a multiprocessor's registers should hold.
  static constexpr int blocks = rows_each * columns_each * warps > 512 ? 1 : 2;
  static constexpr int down = rows_each;
  static constexpr int across = columns_each;
  static constexpr int threads = 32 * warps;
  static constexpr int rows = down * warps;
  static constexpr int columns = across * 32;
  static constexpr int steps = stage_steps;
  using Ring = Stages<rows, columns, steps, stage_count>;
};

/// Only the logarithmic cores are faster with tiles this large.
using Huge = Tiling<4, 16, 16, 32, 2, 4>;
using Large = Tiling<8, 8, 8, 16, 2, 2>;
using Medium = Tiling<4, 2, 4, 32, 3>;
/// For products like a filter's gradient, which have few sums and a very long k.
using Small = Tiling<2, 1, 4, 32, 4>;

template <class Core, class T>
struct FusedMemory {
  Core core;
  typename T::Ring ring;
};

template <int number, class Core, class T>
__global__ __launch_bounds__(T::threads, T::blocks) void sum_fused(Panels panels,
                                                                   SumRules /*rules*/) {
  constexpr int tall = T::down < 4 ? T::down : 4;
  constexpr int wide = T::across < 4 ? T::across : 4;
  auto& memory = shared_memory<FusedMemory<Core, T>>();
  memory.core.load(panels.table);
  // The shuffle shows the compiler that all lanes of a warp read the same left words, so that it
  // keeps them in uniform registers. Reading ordinary registers is what limits a core of only two
  // instructions.
  const int warp = T::across > 8 ? __shfl_sync(~0U, threadIdx.x / 32, 0) : threadIdx.x / 32;
  const int first_row = warp * T::down;
  const auto column_of = [](int group) { return (group * 32 + threadIdx.x % 32) * wide; };

  for_each_tile<T::rows, T::columns>(panels, [&](const Tile& tile) {
    const auto stored = [&](int row, int group) -> auto& {
      return group_at<wide>(tile.sums + (first_row + row) * panels.columns + column_of(group));
    };
    Group<float, wide> sums[T::down][T::across / wide];
    for_each_index<T::down, T::across / wide>([&](int row, int group) {
      sums[row][group] = tile.continues ? stored(row, group) : Group<float, wide>{};
    });
    memory.ring.template run<T::threads>(panels, tile, T::steps, [&](const auto& stage, int) {
#pragma unroll T::unrolled
      for (int k = 0; k < T::steps; ++k) {
        for_each_index<T::down / tall, T::across / wide>([&](int rows, int group) {
          const auto left = group_at<tall>(&stage.left[k][first_row + rows * tall]);
          const auto right = group_at<wide>(&stage.right[k][column_of(group)]);
          for_each_index<tall, wide>([&](int row, int column) {
            const auto [x, y] = memory.core(left[row], right[column], panels.table);
            float& sum = sums[rows * tall + row][group][column];
            sum = flushing_fma(x, y, sum);
          });
        });
      }
    });
    for_each_index<T::down, T::across / wide>(
        [&](int row, int group) { stored(row, group) = sums[row][group]; });
  });
}

template <class Core, class T>
TunedKernel kernel_of(double clocks, double lone_clocks) {
  constexpr int number = 10 * T::columns + Core::number;
  return {reinterpret_cast<const void*>(sum_fused<number, Core, T>),
          "fused-" + std::to_string(T::rows) + "x" + std::to_string(T::columns),
          Core::entries,
          T::rows,
          T::columns,
          T::steps,
          T::threads,
          sizeof(FusedMemory<Core, T>),
          clocks,
          lone_clocks,
          "sum_fusedILi" + std::to_string(number) + 'E'};
}

template <class Core>
std::vector<TunedKernel> kernels_of(double large, double medium, double small) {
  return {kernel_of<Core, Large>(large, 1.1 * large), kernel_of<Core, Medium>(medium, 1.4 * medium),
          kernel_of<Core, Small>(small, 1.6 * small)};
}

}  // namespace

std::vector<TunedKernel> fused_kernels(const SumRules& rules, Entries entries) {
  const Form form = rules.form;
  if (form == Form::multiply) return kernels_of<MultiplyCore>(200, 21, 11);
  if (form == Form::log_add) {
    std::vector<TunedKernel> kernels = kernels_of<LogAddCore>(410, 37, 14);
    kernels.push_back(kernel_of<LogAddCore, Huge>(665, 690));
    return kernels;
  }
  if (form == Form::biased_log_add) return kernels_of<BiasedLogAddCore>(680, 52, 18);
  if (entries == Entries::bytes) return kernels_of<ByteTableCore>(800, 58, 22);
  if (entries == Entries::integers) return kernels_of<IntegerTableCore>(1130, 81, 26);
  // A larger table no longer fits the first-level cache.
  const double misses = rules.index_bits > 8 ? 6 : rules.index_bits == 8 ? 2 : 1;
  return kernels_of<FloatTableCore>(2200 * misses, 185 * misses, 47 * misses);
}

}  // namespace axfp::matmul::cuda
