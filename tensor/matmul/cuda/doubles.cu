// The kernel for designs that no faster kernel takes: one sum to a thread, in double precision
// (block_sum.inc).
#include "gpu/cuda_lanes.cuh"
#include "tensor/matmul/cuda/tiles.cuh"

namespace axfp::matmul::cuda {
namespace {

using namespace reference::cuda;

AXFP_LANES double cut_to_whole(double value) { return trunc(value); }

#include "tensor/matmul/block_sum.inc"

constexpr int rows = 8;
constexpr int columns = 32;
constexpr int most_steps = 32;
constexpr int threads = rows * columns;

using Ring = Stages<rows, columns, most_steps, 3>;

__global__ __launch_bounds__(threads) void sum_doubles(Panels panels, SumRules rules) {
  const int row = threadIdx.x / columns;
  const int column = threadIdx.x % columns;
  const auto lookup = [&](std::int64_t entry) -> double { return __ldg(panels.table + entry); };

  for_each_tile<rows, columns>(panels, [&](const Tile& tile) {
    float& stored = tile.sums[row * panels.columns + column];
    double sum = panels.continues ? stored : 0;
    shared_memory<Ring>().run<threads>(
        panels, tile, most_steps / rules.terms * rules.terms, [&](const auto& stage, int count) {
          for (int first = 0; first < count; first += rules.terms) {
            sum = BlockSum<Lanes<double>>::operate(
                rules, sum, [&](int k) { return stage.left[first + k][row]; },
                [&](int k) -> double { return __uint_as_float(stage.right[first + k][column]); },
                lookup);
          }
        });
    stored = static_cast<float>(sum);
  });
}

}  // namespace

TunedKernel doubles_kernel() {
  return {reinterpret_cast<const void*>(sum_doubles),
          "doubles",
          Entries::floats,
          rows,
          columns,
          1,
          threads,
          sizeof(Ring),
          140,
          220};
}

}  // namespace axfp::matmul::cuda
