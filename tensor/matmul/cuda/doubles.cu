// The kernel for designs that are not a plain fused multiply-add. A thread block widens some steps
// of its tile's words to doubles in shared memory (widening.hpp), and each thread then adds them to
// its 4 x 4 sums (block_sum.inc).
#include "gpu/cuda_lanes.cuh"
#include "tensor/matmul/cuda/tiles.cuh"
#include "tensor/matmul/widening.hpp"

#define AXFP_RARELY __device__ __noinline__
#define AXFP_UNROLLED _Pragma("unroll")
#define AXFP_PARTLY_UNROLLED _Pragma("unroll 4")

namespace axfp::matmul::cuda {
namespace {
namespace doubles {

using namespace reference::cuda;

AXFP_LANES double fused_down(double x, double y, double z) { return __fma_rd(x, y, z); }
// An instruction negates its operands, or takes their magnitudes, for nothing. Work on their bits
// would go to the integer pipe, which is the busiest here.
AXFP_LANES double minus(double x) { return -x; }
AXFP_LANES double absolute(double x) { return fabs(x); }
AXFP_LANES bool is_between(double x, double low, double high) {
  return fabs(x) > low && fabs(x) <= high;
}

#include "tensor/matmul/block_sum.inc"

constexpr int side = 64;
constexpr int threads = 256;
using Sums = BlockSums<Lanes<double>, 4, 4>;

/// One step of a tile. Of a thread's four rows or columns, the last two lie half a side further on,
/// so that neighbouring threads read neighbouring bytes.
struct alignas(16) Step {
  double left[side];
  double right[side];
  /// Each word holds a place twice, so that one instruction adds it to two right places.
  std::uint32_t left_places[side];
  std::int16_t right_places[side];
};

/// As many whole operations as fit 32 steps, and at least one.
constexpr int steps_of(int terms) { return terms > 32 ? terms : 32 / terms * terms; }

/// The Operands of BlockSums. `down` and `across` number the thread's rows and columns in fours.
template <Form form>
struct TileOperands {
  AXFP_LANES void load(int k, double (&rows)[4], double (&columns)[4]) const {
    const auto read = [](const double* first, double(&four)[4]) {
      const auto low = group_at<2>(first);
      const auto high = group_at<2>(first + side / 2);
      four[0] = low[0], four[1] = low[1], four[2] = high[0], four[3] = high[1];
    };
    read(&steps[k].left[2 * down], rows);
    read(&steps[k].right[2 * across], columns);
  }

  AXFP_LANES Factors<double> factors(int /*k*/, int /*row*/, double left, double right) const {
    return factors_of<Lanes<double>, form>(left, right, [&](std::int64_t entry) -> double {
      return __ldg(table + static_cast<std::uint32_t>(entry));
    });
  }

  AXFP_LANES void find_tops(Sums::Tile& tops) const {
    std::uint32_t pairs[4][2];
    for_each_index<4, 2>([&](int row, int pair) {
      pairs[row][pair] = static_cast<std::uint16_t>(rules.floor) * 0x10001U;
    });
    AXFP_PARTLY_UNROLLED
    for (int k = 0; k < rules.terms; ++k) {
      const auto left = group_at<4>(&steps[k].left_places[4 * down]);
      const auto right =
          group_at<2>(reinterpret_cast<const std::uint32_t*>(&steps[k].right_places[4 * across]));
      for_each_index<4, 2>([&](int row, int pair) {
        pairs[row][pair] = __viaddmax_s16x2(left[row], right[pair], pairs[row][pair]);
      });
    }
    Sums::for_each_sum([&](int row, int column) {
      tops[row][column] =
          power_of_two(static_cast<std::int16_t>(pairs[row][column / 2] >> column % 2 * 16));
    });
  }

  const SumRules& rules;
  const Step* steps;
  const float* table;
  int down;
  int across;
};

/// Widens four neighbouring lines of one step, and returns their places. `values` is the first's.
template <Form form>
AXFP_LANES Group<std::int16_t, 4> widen(const SumRules& rules, const OperandRules& operand,
                                        Group<std::uint32_t, 4> words, Group<float, 4> scales,
                                        double* values) {
  Group<std::int16_t, 4> places;
#pragma unroll
  for (int line = 0; line < 4; line += 2) {
    group_at<2>(values + line / 2 * (side / 2)) = {
        widened<form>(operand, words[line], scales[line]),
        widened<form>(operand, words[line + 1], scales[line + 1])};
    places[line] = place_of(rules, operand, words[line], scales[line]);
    places[line + 1] = place_of(rules, operand, words[line + 1], scales[line + 1]);
  }
  return places;
}

template <Form form, SumMethod method>
__global__ __launch_bounds__(threads, 2) void sum_doubles(const __grid_constant__ Panels panels,
                                                          const __grid_constant__ SumRules rules) {
  constexpr bool has_places = method == SumMethod::aligned || method == SumMethod::aligned_groups;
  Step* const steps = &shared_memory<Step>();
  const int down = threadIdx.x / 16;
  const int across = threadIdx.x % 16;

  const auto widen_steps = [&](const Tile& tile, int first, int count) {
#pragma unroll 2
    for (int step = down; step < count; step += threads / 16) {
      const int k = first + step;
      const auto left = group_at<4>(tile.left + k * panels.rows + 4 * across);
      const auto right = group_at<4>(tile.right + k * panels.columns + 4 * across);
      Group<float, 4> left_scales{1, 1, 1, 1};
      Group<float, 4> right_scales{1, 1, 1, 1};
      if (rules.block != 0) {
        const int block = (tile.batch * panels.depth + tile.first_step + k) / rules.block;
        left_scales = group_at<4>(panels.left_scales + block * panels.rows + tile.row + 4 * across);
        right_scales =
            group_at<4>(panels.right_scales + block * panels.columns + tile.column + 4 * across);
      }
      Step& to = steps[step];
      const auto of_left = widen<form>(rules, rules.left, left, left_scales, &to.left[2 * across]);
      const auto of_right =
          widen<form>(rules, rules.right, right, right_scales, &to.right[2 * across]);
      if constexpr (has_places) {
        const auto twice = [&](int line) {
          return static_cast<std::uint16_t>(of_left[line]) * 0x10001U;
        };
        group_at<4>(&to.left_places[4 * across]) = {twice(0), twice(1), twice(2), twice(3)};
        group_at<4>(&to.right_places[4 * across]) = of_right;
      }
    }
  };

  for_each_tile<side, side>(panels, [&](const Tile& tile) {
    if (panels.given_up != nullptr && panels.given_up[tile.number] == 0) return;
    float* const stored = tile.sums + 4 * down * panels.columns + 4 * across;
    Sums::Tile sums;
    Sums::for_each_sum([&](int row, int column) {
      sums[row][column] =
          tile.continues ? Sums::Rounder::entered(stored[row * panels.columns + column]) : 0;
    });
    for (int first = 0; first < tile.depth; first += steps_of(rules.terms)) {
      const int count = min(steps_of(rules.terms), tile.depth - first);
      __syncthreads();
      widen_steps(tile, first, count);
      __syncthreads();
#pragma unroll 1
      for (int k = 0; k < count; k += rules.terms) {
        Sums::operate<method>(
            rules, TileOperands<form>{rules, steps + k, panels.table, down, across}, sums);
      }
    }
    Sums::for_each_sum([&](int row, int column) {
      stored[row * panels.columns + column] =
          static_cast<float>(Sums::Rounder::stored(sums[row][column]));
    });
  });
}

}  // namespace doubles
}  // namespace

TunedKernel doubles_kernel(const SumRules& rules) {
  const void* const function = with_form_and_method(rules, [](auto form, auto method) {
    return reinterpret_cast<const void*>(
        doubles::sum_doubles<decltype(form)::value, decltype(method)::value>);
  });
  const double clocks = ((rules.form == Form::multiply ? 160 : 320) + 1200.0 / rules.terms) *
                        (rules.align != 0 ? 1.9 : 1);
  return {.function = function,
          .name = "doubles",
          .entries = Entries::floats,
          .rows = doubles::side,
          .columns = doubles::side,
          .steps = 1,
          .threads = doubles::threads,
          .shared_bytes = doubles::steps_of(rules.terms) * int{sizeof(doubles::Step)},
          .clocks = clocks,
          .lone_clocks = 1.3 * clocks,
          .uses_doubles = true};
}

}  // namespace axfp::matmul::cuda
