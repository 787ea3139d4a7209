// The kernel for designs that sum as tensor cores do: terms aligned to the highest one, and the sum
// truncated toward zero. It works in single precision, which is faster than double.
//
// Each thread keeps 4 x 4 sums. For each dot operation it
// 1. finds each sum's highest place, two sums at a time with 16-bit SIMD instructions;
// 2. scales each product to a whole number of units below that place, and adds those in a 32-bit
//    integer;
// 3. truncates the total to the sum's precision, and scales it back.
//
// If a place or a total leaves the range in which this is exact, the thread block gives its tile
// up, and the kernel in doubles sums that.
#include "tensor/matmul/cuda/cores.cuh"
#include "tensor/matmul/widening.hpp"

namespace axfp::matmul::cuda {
namespace {

constexpr int side = 64;
constexpr int most_steps = 32;
constexpr int threads = 256;
/// How many of a thread's 16 sums use add_without_converting(). The mix keeps both the GPU's
/// float-to-integer converter and its other units busy.
constexpr int unconverted_sums = 5;

template <class Core>
struct AlignedMemory {
  Stages<side, side, most_steps, 2> ring;
  /// Each word holds its place twice, so that one instruction adds it to two right places.
  alignas(16) std::uint32_t left_places[most_steps][side];
  alignas(16) std::uint32_t right_places[most_steps][side / 2];
  Core core;
};

__device__ __forceinline__ int word_place(std::uint32_t word, const OperandRules& side) {
  const int field = (word & exponent_bits) >> 23;
  return max(field - 127 - side.raised, side.least_place) + int{field == 0} * no_place;
}

__device__ __forceinline__ float two_to(int exponent) {
  return __int_as_float((exponent + 127) << 23);
}

__device__ __forceinline__ float flushing_product(FactorPair factors) {
  float product;
  asm("mul.rn.ftz.f32 %0, %1, %2;" : "=f"(product) : "f"(factors.x), "f"(factors.y));
  return product;
}

/// total + trunc(x * scale), for a power of two that takes x below 2^29. The GPU converts floats
/// to integers at an eighth of the rate of its other work, and this does without.
__device__ __forceinline__ int add_without_converting(int total, float x, float scale) {
  // Added to `coarse`, the magnitude's 512s land in the float's last bits; added to `fine`, the
  // remainder does. `coarse` is chosen so that the two constants' own bits cancel in the sum below.
  constexpr float coarse = 0x1.B5p32F;
  constexpr float fine = 0x1p23F;
  const float high = __fmaf_rz(fabsf(x), scale, coarse);
  const float low = __fmaf_rz(fabsf(x), scale, (coarse + fine) - high);
  const unsigned magnitude = __float_as_uint(high) * 512 + __float_as_uint(low);
  return total + magnitude * (__float_as_int(x) >> 31 | 1);
}

/// `fixed_terms` is the design's number of terms, or 0 for any.
template <class Core, int fixed_terms>
__global__ __launch_bounds__(threads, 2) void sum_aligned(Panels panels, SumRules rules) {
  auto& memory = shared_memory<AlignedMemory<Core>>();
  const int terms = fixed_terms != 0 ? fixed_terms : rules.terms;
  constexpr int unrolled = fixed_terms != 0 ? fixed_terms : 4;
  const int first_row = threadIdx.x / 16 * 4;
  const int first_column = threadIdx.x % 16 * 4;
  const int floor = rules.floor;
  const std::uint32_t kept_bits = ~0U << (24 - rules.sums.precision);
  // While the highest place is between these limits, nothing overflows, and the unit is a normal
  // float, so a product that underflows would be truncated to zero anyway.
  const int lowest = rules.align - 126;
  const int raised = rules.left.raised + rules.right.raised;
  const int highest = 118 - raised;

  // The extremes that this thread's sums have reached in the tile. If either is out of range, the
  // tile is given up.
  unsigned most_above_lowest = 0;
  float largest_total = 0;

  const auto find_places = [&](const auto& stage, int count) {
    for (int k = threadIdx.x / 16; k < count; k += threads / 16) {
      const auto left = group_at<4>(&stage.left[k][first_column]);
      const auto right = group_at<4>(&stage.right[k][first_column]);
      const auto pair = [&](std::uint32_t low, std::uint32_t high, const OperandRules& of) {
        return __byte_perm(word_place(low, of), word_place(high, of), 0x5410);
      };
      Group<std::uint32_t, 4> doubled;
#pragma unroll
      for (int number = 0; number < 4; ++number) {
        const std::uint32_t word = std::is_same_v<Core, LogAddCore>
                                       ? without_added(left[number], rules.left.added)
                                       : left[number];
        doubled[number] = pair(word, word, rules.left);
      }
      group_at<4>(&memory.left_places[k][first_column]) = doubled;
      group_at<2>(&memory.right_places[k][first_column / 2]) = {
          pair(right[0], right[1], rules.right), pair(right[2], right[3], rules.right)};
    }
  };

  const auto operate = [&](const auto& stage, int first, Group<float, 4>(&sums)[4]) {
    std::uint32_t tops[4][2];
    for_each_index<4, 2>([&](int row, int pair) {
      tops[row][pair] = static_cast<std::uint16_t>(no_place) * 0x10001U;
    });
#pragma unroll unrolled
    for (int term = 0; term < terms; ++term) {
      const int k = first + term;
      const auto left = group_at<4>(&memory.left_places[k][first_row]);
      const auto right = group_at<2>(&memory.right_places[k][first_column / 2]);
      for_each_index<4, 2>([&](int row, int pair) {
        tops[row][pair] = __viaddmax_s16x2(left[row], right[pair], tops[row][pair]);
      });
    }

    float per_unit[4][4];
    int units[4][4];
    for_each_index<4, 4>([&](int row, int column) {
      float& sum = sums[row][column];
      const int field = (__float_as_uint(sum) & exponent_bits) >> 23;
      const int top = max(static_cast<std::int16_t>(tops[row][column / 2] >> column % 2 * 16),
                          sum == 0 ? no_place : field - 127);
      // Where every term is zero, any place will do.
      const int place = top < no_place / 2 ? 0 : max(top, floor);
      most_above_lowest = max(most_above_lowest, static_cast<unsigned>(place - lowest));
      per_unit[row][column] = two_to(rules.align - place - raised);
      units[row][column] = __float2int_rz(sum * two_to(rules.align - place));
      // Until the end of the operation, `sum` holds the value of one unit.
      sum = two_to(place - rules.align);
    });
#pragma unroll unrolled
    for (int term = 0; term < terms; ++term) {
      const int k = first + term;
      const auto left = group_at<4>(&stage.left[k][first_row]);
      const auto right = group_at<4>(&stage.right[k][first_column]);
      for_each_index<4, 4>([&](int row, int column) {
        const float product = flushing_product(memory.core(left[row], right[column], panels.table));
        int& total = units[row][column];
        const float scale = per_unit[row][column];
        total = column * 4 + row < unconverted_sums
                    ? add_without_converting(total, product, scale)
                    : static_cast<unsigned>(total) + __float2int_rz(product * scale);
      });
    }
    for_each_index<4, 4>([&](int row, int column) {
      const float total = __int2float_rz(units[row][column]);
      const float cut = __uint_as_float(__float_as_uint(total) & kept_bits);
      largest_total = fmaxf(largest_total, fabsf(total));
      sums[row][column] *= cut;
    });
  };

  for_each_tile<side, side>(panels, [&](const Tile& tile) {
    const auto stored = [&](int row) -> auto& {
      return group_at<4>(tile.sums + (first_row + row) * panels.columns + first_column);
    };
    most_above_lowest = 0;
    largest_total = 0;
    Group<float, 4> sums[4];
#pragma unroll
    for (int row = 0; row < 4; ++row) sums[row] = tile.continues ? stored(row) : Group<float, 4>{};
    // The products alone can't overflow a total, so only c can make it wrap round, and then its
    // magnitude is at least 0x1.8p30.
    const auto is_any_out_of_range = [&] {
      return __syncthreads_or(most_above_lowest > highest - lowest || largest_total >= 0x1.8p30F) !=
             0;
    };
    bool gives_up = false;
    const auto sum_stage = [&](const auto& stage, int count) {
      find_places(stage, count);
      gives_up = is_any_out_of_range();
      for (int first = 0; first < count; first += rules.terms) operate(stage, first, sums);
    };
    memory.ring.template run<threads>(panels, tile, most_steps / terms * terms, sum_stage,
                                      gives_up);
    __pipeline_wait_prior(0);
    gives_up = is_any_out_of_range();
    panels.given_up[tile.number] = gives_up;
    if (gives_up) return;
#pragma unroll
    for (int row = 0; row < 4; ++row) stored(row) = sums[row];
  });
}

template <class Core, int fixed_terms = 0>
TunedKernel kernel_of(double clocks) {
  return {.function = reinterpret_cast<const void*>(sum_aligned<Core, fixed_terms>),
          .name = "aligned",
          .entries = Entries::floats,
          .rows = side,
          .columns = side,
          .steps = 1,
          .threads = threads,
          .shared_bytes = sizeof(AlignedMemory<Core>),
          .clocks = clocks,
          .lone_clocks = 1.1 * clocks,
          .may_give_up = true};
}

}  // namespace

TunedKernel aligned_kernel(Form form, int terms) {
  if (form == Form::table) return kernel_of<FloatTableCore>(700);
  if (form == Form::log_add) return kernel_of<LogAddCore>(390);
  if (form == Form::biased_log_add) return kernel_of<BiasedLogAddCore>(460);
  return terms == 16 ? kernel_of<MultiplyCore, 16>(340) : kernel_of<MultiplyCore>(360);
}

}  // namespace axfp::matmul::cuda
