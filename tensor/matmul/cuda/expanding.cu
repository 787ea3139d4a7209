// The kernel for table cores with M = 7, on tall tiles. It replaces most table look-ups with wide
// loads.
//
// For each step of k, a thread block first "expands" its 64 right words: it writes all 128 products
// that each can give to shared memory, 16 bits each. A left word's fraction then picks a row of
// that expansion, and one load brings eight products. The next steps are expanded while the present
// ones are summed.
#include <string>

#include "tensor/matmul/cuda/cores.cuh"

namespace axfp::matmul::cuda {
namespace {

constexpr int columns = 64;
/// A chunk is the eight entries of one load.
constexpr int row_chunks = columns / 8;
constexpr int table_chunks = fractions / 8;

/// The kernel's tiling. A thread sums `rows_each` rows of `chunks_each` chunks. A round is the
/// `round_steps` steps between two barriers.
template <Entries kind, int block_threads, int rows_each, int chunks_each, int round_steps>
struct Expanding {
  static constexpr Entries entries = kind;
  static constexpr int threads = block_threads;
  static constexpr int down = rows_each;
  static constexpr int chunks = chunks_each;
  static constexpr int steps = round_steps;
  static constexpr int rows = threads * down * chunks / row_chunks;

  /// One half of each array is read while the other is filled.
  struct Memory {
    /// Each word has the products of two columns. With Entries::bytes they are complete bf16
    /// values.
    alignas(16) std::uint32_t products[2][steps][fractions][columns / 2];
    alignas(16) std::uint32_t left[2][steps][rows];
    /// The right words' scales: each chunk's first four, then each chunk's last four. Only
    /// Entries::integers needs them.
    alignas(16) float scales[2][steps][2][row_chunks][4];
    /// Indexed by the right fraction, then the left. The extra last row is all zeros.
    alignas(16) std::uint16_t table[fractions + 1][fractions];
  };
};

/// Writes eight rows of two columns. Lanes start at different chunks, so they share no bank.
template <class T>
__device__ __forceinline__ void expand(typename T::Memory& memory, int half, int step, int chunk,
                                       Group<std::uint32_t, 2> right) {
  const unsigned lane = threadIdx.x % 32;
  const unsigned lane_chunk = (chunk + lane) % table_chunks;
  const auto entries_for = [&](std::uint32_t word) {
    const bool is_zero = T::entries == Entries::bytes && (word & nonzero_bit) == 0;
    const std::uint16_t* row = memory.table[is_zero ? fractions : word & right_index];
    return group_at<4>(reinterpret_cast<const std::uint32_t*>(row) + 4 * lane_chunk);
  };
  const auto first = entries_for(right[0]);
  const auto second = entries_for(right[1]);
  const std::uint32_t scales =
      T::entries == Entries::bytes
          ? __byte_perm(right[0] & scale_bits, right[1] & scale_bits, 0x7632)
          : 0;
  for_each_index<4, 2>([&](int word, int high) {
    memory.products[half][step][8 * lane_chunk + 2 * word + high][lane] =
        __byte_perm(first[word], second[word], high == 0 ? 0x5410 : 0x7632) + scales;
  });
}

template <int variant, class T>
__global__ __launch_bounds__(T::threads, 1) void sum_expanded(Panels panels, SumRules /*rules*/) {
  constexpr int tall = T::down < 4 ? T::down : 4;
  constexpr int chunks_per_step = table_chunks / (T::threads / 32);
  auto& memory = shared_memory<typename T::Memory>();
  load_entries<T::entries>(panels.transposed_table, memory.table[0]);
  if (threadIdx.x < fractions) memory.table[fractions][threadIdx.x] = 0;

  // Eight neighbouring lanes read eight different chunks at once, whichever rows they are in.
  const auto chunk_of = [](int number) { return (threadIdx.x % row_chunks) ^ number; };
  const auto row_of = [](int number) {
    const int group = threadIdx.x / row_chunks * T::chunks + threadIdx.x % T::chunks;
    return number / tall * (T::rows / T::down * tall) + group * tall + number % tall;
  };
  // Each warp expands a part of one of the next round's steps.
  const unsigned lane = threadIdx.x % 32;
  const int warp_step = threadIdx.x / 32 % T::steps;
  const int first_chunk = threadIdx.x / 32 / T::steps * T::steps * chunks_per_step;
  // Each thread fetches four left words at a time.
  constexpr int fetched_steps = 4 * T::threads / T::rows;
  static_assert(T::steps % fetched_steps == 0);
  const int fetched_step = 4 * threadIdx.x / T::rows;
  const int fetched_row = 4 * threadIdx.x % T::rows;

  for_each_tile<T::rows, columns>(panels, [&](const Tile& tile) {
    // These pointers run up to two rounds past the end. The words there are read but never summed.
    const std::uint32_t* right_words = tile.right + warp_step * panels.columns + 2 * lane;
    const std::uint32_t* left_words = tile.left + fetched_step * panels.rows + fetched_row;
    const auto load_right = [&] {
      const auto words = group_at<2>(right_words);
      right_words += T::steps * panels.columns;
      return words;
    };
    const auto start_round = [&](int half, Group<std::uint32_t, 2> right) {
#pragma unroll
      for (int step = 0; step < T::steps; step += fetched_steps) {
        __pipeline_memcpy_async(&memory.left[half][step + fetched_step][fetched_row], left_words,
                                sizeof(uint4));
        left_words += fetched_steps * panels.rows;
      }
      __pipeline_commit();
      if (T::entries == Entries::integers && first_chunk == 0) {
        group_at<2>(&memory.scales[half][warp_step][lane / 2 % 2][lane / 4][lane % 2 * 2]) = {
            scale_in(right[0]), scale_in(right[1])};
      }
    };
    const auto stored = [&](int row, int four) -> auto& {
      return group_at<4>(tile.sums + row_of(row) * panels.columns + 8 * chunk_of(four / 2) +
                         four % 2 * 4);
    };

    auto right = load_right();
    start_round(0, right);
    for (int number = 0; number < T::steps * chunks_per_step; ++number)
      expand<T>(memory, 0, warp_step, first_chunk + number, right);
    auto next_right = load_right();
    Group<float, 4> sums[T::down][2 * T::chunks];
    for_each_index<T::down, 2 * T::chunks>([&](int row, int four) {
      sums[row][four] = tile.continues ? stored(row, four) : Group<float, 4>{};
    });

    for (int k = 0, half = 0; k < tile.depth; k += T::steps, half ^= 1) {
      __pipeline_wait_prior(0);
      __syncthreads();
      right = next_right;
      next_right = load_right();
      start_round(half ^ 1, right);
#pragma unroll
      for (int step = 0; step < T::steps; ++step) {
        for_each_index<T::down / tall, T::chunks>([&](int rows, int chunk) {
          const auto left = group_at<tall>(&memory.left[half][step][row_of(rows * tall)]);
          // A row of products has 128 bytes, so a left word's index bits already are its row's
          // offset.
          const unsigned base = half * sizeof(memory.products[0]) + chunk_of(chunk) * sizeof(uint4);
          const auto* products = reinterpret_cast<const char*>(memory.products[0][step]);
#pragma unroll
          for (int row = 0; row < tall; ++row) {
            const auto pairs = group_at<4>(reinterpret_cast<const std::uint32_t*>(
                products + ((left[row] & left_index) | base)));
            for_each_index<2, 4>([&](int four, int column) {
              const std::uint32_t pair = pairs[2 * four + column / 2];
              float product;
              if constexpr (T::entries == Entries::bytes) {
                product = __uint_as_float(column % 2 == 0 ? pair << 16 : pair & 0xFFFF0000);
              } else {
                product = __uint_as_float(__byte_perm(pair, 0, column % 2 == 0 ? 0x4104 : 0x4324)) *
                          group_at<4>(memory.scales[half][step][four][chunk_of(chunk)])[column];
              }
              float& sum = sums[rows * tall + row][2 * chunk + four][column];
              sum = flushing_fma(product, scale_in(left[row]), sum);
            });
          }
        });
#pragma unroll
        for (int number = 0; number < chunks_per_step; ++number)
          expand<T>(memory, half ^ 1, warp_step, first_chunk + step * chunks_per_step + number,
                    right);
      }
    }
    __pipeline_wait_prior(0);
    for_each_index<T::down, 2 * T::chunks>(
        [&](int row, int four) { stored(row, four) = sums[row][four]; });
  });
}

template <class T>
TunedKernel kernel_of(double clocks) {
  constexpr int variant = T::rows + static_cast<int>(T::entries);
  return {reinterpret_cast<const void*>(sum_expanded<variant, T>),
          "expanding-" + std::to_string(T::rows),
          T::entries,
          T::rows,
          columns,
          T::steps,
          T::threads,
          sizeof(typename T::Memory),
          clocks,
          clocks,
          "sum_expandedILi" + std::to_string(variant) + 'E'};
}

}  // namespace

std::vector<TunedKernel> expanding_kernels(Entries entries) {
  if (entries == Entries::bytes) {
    return {kernel_of<Expanding<Entries::bytes, 512, 4, 2, 4>>(990),
            kernel_of<Expanding<Entries::bytes, 256, 4, 2, 4>>(690)};
  }
  return {kernel_of<Expanding<Entries::integers, 256, 16, 1, 4>>(1290),
          kernel_of<Expanding<Entries::integers, 256, 8, 1, 4>>(790)};
}

}  // namespace axfp::matmul::cuda
