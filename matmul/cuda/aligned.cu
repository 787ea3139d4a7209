// Sums as tensor cores make them, in 32-bit integers: aligned, and cut toward zero to fp32's range.
#include "matmul/cuda/cores.cuh"

namespace axfp::matmul::cuda {
namespace {

constexpr int side = 64;
constexpr int most_steps = 32;
constexpr int threads = 256;

// Places are exponents of 16 bits here. These mark a zero and an infinity, whatever is added.
constexpr int no_place = -4000;
constexpr int unusable_place = 12000;

template <class Core>
struct AlignedMemory {
  Stages<side, side, most_steps, 2> ring;
  /// Each twice, to meet two right places at once.
  alignas(16) std::uint32_t left_places[most_steps][side];
  alignas(16) std::uint32_t right_places[most_steps][side / 2];
  Core core;
};

__device__ __forceinline__ int place_of(std::uint32_t word, int least) {
  const int field = (word & exponent_bits) >> 23;
  return max(field - 127, least) + int{field == 0} * no_place + int{field == 255} * unusable_place;
}

__device__ __forceinline__ float two_to(int exponent) {
  return __int_as_float((exponent + 127) << 23);
}

__device__ __forceinline__ float flushing_product(FactorPair factors) {
  float product;
  asm("mul.rn.ftz.f32 %0, %1, %2;" : "=f"(product) : "f"(factors.x), "f"(factors.y));
  return product;
}

template <class Core>
__global__ __launch_bounds__(threads, 2) void sum_aligned(Panels panels, SumRules rules) {
  auto& memory = shared_memory<AlignedMemory<Core>>();
  const int first_row = threadIdx.x / 16 * 4;
  const int first_column = threadIdx.x % 16 * 4;
  const int least_place = ilogb(rules.least_operand_place);
  const int floor = ilogb(rules.floor);
  const std::uint32_t kept_bits = ~0U << (24 - rules.precision);
  // Between these the unit is normal, so a product that underflows is below it, and nothing
  // overflows.
  const int lowest = rules.align - 126;
  constexpr int highest = 118;

  const auto find_places = [&](const auto& stage, int count) {
    for (int k = threadIdx.x / 16; k < count; k += threads / 16) {
      const auto left = group_at<4>(&stage.left[k][first_column]);
      const auto right = group_at<4>(&stage.right[k][first_column]);
      const auto pair = [&](std::uint32_t low, std::uint32_t high) {
        return __byte_perm(place_of(low, least_place), place_of(high, least_place), 0x5410);
      };
      Group<std::uint32_t, 4> doubled;
#pragma unroll
      for (int number = 0; number < 4; ++number) {
        const std::uint32_t word = std::is_same_v<Core, LogAddCore>
                                       ? without_added(left[number], rules.left_added)
                                       : left[number];
        doubled[number] = pair(word, word);
      }
      group_at<4>(&memory.left_places[k][first_column]) = doubled;
      group_at<2>(&memory.right_places[k][first_column / 2]) = {pair(right[0], right[1]),
                                                                pair(right[2], right[3])};
    }
  };

  const auto operate = [&](const auto& stage, int first, Group<float, 4>(&sums)[4]) {
    std::uint32_t tops[4][2];
    for_each_index<4, 2>([&](int row, int pair) {
      tops[row][pair] = static_cast<std::uint16_t>(no_place) * 0x10001U;
    });
#pragma unroll 4
    for (int k = first; k < first + rules.terms; ++k) {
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
                          field == 0 ? no_place : field - 127);
      // Where every term is zero, any place will do.
      const int place = top < no_place / 2 ? 0 : max(top, floor);
      const bool is_usable =
          static_cast<unsigned>(place - lowest) <= static_cast<unsigned>(highest - lowest);
      per_unit[row][column] = two_to(rules.align - place);
      units[row][column] = __float2int_rz(sum * per_unit[row][column]);
      // Until the end of the operation it holds the unit.
      sum = is_usable ? two_to(place - rules.align) : NAN;
    });
#pragma unroll 4
    for (int k = first; k < first + rules.terms; ++k) {
      const auto left = group_at<4>(&stage.left[k][first_row]);
      const auto right = group_at<4>(&stage.right[k][first_column]);
      for_each_index<4, 4>([&](int row, int column) {
        const float product = flushing_product(memory.core(left[row], right[column], panels.table));
        units[row][column] = static_cast<unsigned>(units[row][column]) +
                             __float2int_rz(product * per_unit[row][column]);
      });
    }
    for_each_index<4, 4>([&](int row, int column) {
      const float total = __int2float_rz(units[row][column]);
      const float cut = __uint_as_float(__float_as_uint(total) & kept_bits);
      // The products fit, so only c can make the sum wrap round, and it then lands beyond this.
      sums[row][column] = fabsf(total) < 0x1.8p30F ? cut * sums[row][column] : NAN;
    });
  };

  for_each_tile<side, side>(panels, [&](const Tile& tile) {
    const auto stored = [&](int row) -> auto& {
      return group_at<4>(tile.sums + (first_row + row) * panels.columns + first_column);
    };
    Group<float, 4> sums[4];
#pragma unroll
    for (int row = 0; row < 4; ++row)
      sums[row] = panels.continues ? stored(row) : Group<float, 4>{};
    memory.ring.template run<threads>(panels, tile, most_steps / rules.terms * rules.terms,
                                      [&](const auto& stage, int count) {
                                        find_places(stage, count);
                                        __syncthreads();
                                        for (int first = 0; first < count; first += rules.terms)
                                          operate(stage, first, sums);
                                      });
#pragma unroll
    for (int row = 0; row < 4; ++row) stored(row) = sums[row];
  });
}

template <class Core>
TunedKernel kernel_of(double clocks) {
  return {reinterpret_cast<const void*>(sum_aligned<Core>),
          "aligned",
          Entries::floats,
          side,
          side,
          1,
          threads,
          sizeof(AlignedMemory<Core>),
          clocks,
          1.3 * clocks};
}

}  // namespace

TunedKernel aligned_kernel(Form form) {
  if (form == Form::multiply) return kernel_of<MultiplyCore>(320);
  return form == Form::log_add ? kernel_of<LogAddCore>(340) : kernel_of<FloatTableCore>(700);
}

}  // namespace axfp::matmul::cuda
