// What the tuned kernels share: their tiles, and the copying of panels into shared memory.
#pragma once

#include <cuda_pipeline.h>

#include <cstdint>

#include "tensor/matmul/cuda/panel_kernels.hpp"

namespace axfp::matmul::cuda {

/// Neighbours that one instruction loads or stores.
template <class T, int count>
struct alignas(count * sizeof(T)) Group {
  T values[count];

  __device__ T& operator[](int number) { return values[number]; }
  __device__ const T& operator[](int number) const { return values[number]; }
};

template <int count, class T>
__device__ Group<T, count>& group_at(T* first) {
  return *reinterpret_cast<Group<T, count>*>(first);
}

template <int count, class T>
__device__ Group<T, count> group_at(const T* first) {
  return *reinterpret_cast<const Group<T, count>*>(first);
}

/// Two loops that are unrolled, so that the arrays that they index stay in registers.
template <int outer, int inner, class Body>
__device__ __forceinline__ void for_each_index(Body body) {
#pragma unroll
  for (int i = 0; i < outer; ++i) {
#pragma unroll
    for (int j = 0; j < inner; ++j) body(i, j);
  }
}

template <class Memory>
__device__ Memory& shared_memory() {
  extern __shared__ uint4 dynamic_memory[];
  return *reinterpret_cast<Memory*>(dynamic_memory);
}

/// x * y + z, rounded to nearest. Subnormal operands count as zeros, and tiny results are flushed.
/// For a design that adds in another way, adders.hpp replaces this instruction.
__device__ __forceinline__ float flushing_fma(float x, float y, float z) {
  float result;
  asm("fma.rn.ftz.f32 %0, %1, %2, %3;" : "=f"(result) : "f"(x), "f"(y), "f"(z));
  return result;
}

__device__ __forceinline__ float scale_in(std::uint32_t word) {
  return __uint_as_float(word & scale_bits);
}

/// Some steps of one tile, and where they start in the panels.
struct Tile {
  const std::uint32_t* left;
  const std::uint32_t* right;
  float* sums;
  int batch;
  int row;
  int column;
  int number;
  int first_step;
  int depth;
  /// Whether to add to the stored sums, rather than start from +0.
  bool continues;
};

/// Calls `work` for each of this block's tiles.
///
/// A last wave of tiles would leave some blocks idle. So with Panels::grain, the steps of the last
/// two waves are laid end to end and shared equally. A block may then get the start of one tile and
/// the end of another. It does the start first and the end last, by when the block before it has
/// stored the sums to go on from. Each sum still takes its terms in order.
template <int rows, int columns, class Work>
__device__ __forceinline__ void for_each_tile(const Panels& panels, Work work) {
  const int down = panels.rows / rows;
  const int across = panels.columns / columns;
  const int tiles = panels.batch * down * across;
  const int blocks = gridDim.x;
  const int whole = panels.grain != 0 ? (tiles / blocks - 1) * blocks : tiles;
  const int grains = panels.grain != 0 ? (panels.depth + panels.grain - 1) / panels.grain : 0;
  const auto share_of = [&](int block) {
    return static_cast<int>(std::int64_t{tiles - whole} * grains * block / blocks);
  };
  const int begin = share_of(blockIdx.x);
  int end = share_of(blockIdx.x + 1);
  for (int next = blockIdx.x; next < whole || end > begin; next += blocks) {
    int number = next;
    int first = 0;
    int last = panels.depth;
    if (next >= whole) {
      const int start = (end - 1) / grains * grains;
      number = whole + start / grains;
      first = max(begin - start, 0) * panels.grain;
      last = min((end - start) * panels.grain, panels.depth);
      end = start;
    }
    if (first > 0 && threadIdx.x == 0) {
      while (atomicAdd(&panels.handed_over[blockIdx.x - 1], 0) == 0) __nanosleep(100);
      __threadfence();
    }
    __syncthreads();
    const int batch = number / across / down;
    const int row = number / across % down * rows;
    const int column = number % across * columns;
    const int step = batch * panels.depth + first;
    work(Tile{panels.left + step * panels.rows + row, panels.right + step * panels.columns + column,
              panels.sums + (batch * panels.rows + row) * panels.columns + column, batch, row,
              column, number, first, last - first, panels.continues || first > 0});
    if (last < panels.depth) {
      __threadfence();
      __syncthreads();
      if (threadIdx.x == 0) atomicExch(&panels.handed_over[blockIdx.x], 1);
    }
  }
}

/// Starts copying the first `count` steps of a tile's words. The panel's steps are `pitch` apart.
template <int threads, int steps, int width>
__device__ __forceinline__ void fetch(std::uint32_t (&to)[steps][width], const std::uint32_t* from,
                                      int pitch, int count) {
  constexpr unsigned across = width / 4;
#pragma unroll
  for (int first = 0; first < steps * across; first += threads) {
    const int step = (first + threadIdx.x) / across;
    const int word = (first + threadIdx.x) % across * 4;
    if (step < steps && step < count)
      __pipeline_memcpy_async(&to[step][word], from + step * pitch + word, sizeof(uint4));
  }
}

/// A ring of buffers, so that later steps are on their way while earlier ones are summed.
template <int rows, int columns, int steps, int stage_count>
struct Stages {
  struct alignas(16) Stage {
    std::uint32_t left[steps][rows];
    std::uint32_t right[steps][columns];
  };

  /// Calls use(stage, steps in it) over the whole depth, `taken` steps at a time, or until `stops`
  /// is set. All threads must set that together.
  template <int threads, class Use>
  __device__ __forceinline__ void run(const Panels& panels, const Tile& tile, int taken, Use use,
                                      const bool& stops = false) {
    const auto start = [&](int number) {
      const int k = number * taken;
      Stage& stage = stages[static_cast<unsigned>(number) % stage_count];
      const int count = min(taken, tile.depth - k);
      fetch<threads>(stage.left, tile.left + k * panels.rows, panels.rows, count);
      fetch<threads>(stage.right, tile.right + k * panels.columns, panels.columns, count);
      __pipeline_commit();
    };
    for (int number = 0; number < stage_count - 1; ++number) start(number);
    for (int number = 0; number * taken < tile.depth && !stops; ++number) {
      __pipeline_wait_prior(stage_count - 2);
      __syncthreads();
      start(number + stage_count - 1);
      use(stages[static_cast<unsigned>(number) % stage_count],
          min(taken, tile.depth - number * taken));
    }
  }

  Stage stages[stage_count];
};

}  // namespace axfp::matmul::cuda
