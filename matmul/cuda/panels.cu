// Between matrices of any layout and dense panels, by way of tiles in shared memory, so that both
// sides are read and written in the order in which they lie.
#include <cstdlib>

#include "gpu/device.hpp"
#include "matmul/cuda/kernels.hpp"

namespace axfp::matmul::cuda {
namespace {

constexpr int tile_rows = 64;
constexpr int tile_columns = 32;
constexpr int threads = 256;
constexpr int turns = tile_rows * tile_columns / threads;

struct Cell {
  int row;
  int column;
};

/// Neighbouring threads take neighbouring rows, or else neighbouring columns.
template <bool down_rows>
__device__ Cell cell_of(int turn) {
  const int t = threadIdx.x;
  if (down_rows) return {t % tile_rows, t / tile_rows + turn * (threads / tile_rows)};
  return {t / tile_columns + turn * (threads / tile_columns), t % tile_columns};
}

struct TileMemory {
  std::int64_t offsets[tile_rows + tile_columns];
  int2 coordinates[tile_rows + tile_columns];
  std::uint32_t words[tile_columns][tile_rows + 1];
};

/// This block's part of a patch. Cells beyond the patch lie outside the matrix's windows.
class PatchTile {
 public:
  __device__ PatchTile(const Matrix& matrix, const Patch& patch, TileMemory& memory)
      : patch_{patch}, memory_{memory} {
    const unsigned down = (patch.room_rows + tile_rows - 1) / tile_rows;
    const unsigned across = (patch.room_columns + tile_columns - 1) / tile_columns;
    first_ = {static_cast<int>(blockIdx.x / across % down * tile_rows),
              static_cast<int>(blockIdx.x % across * tile_columns)};
    batch_ = static_cast<int>(blockIdx.x / across / down);

    const int t = threadIdx.x;
    if (t < tile_rows + tile_columns) {
      const bool is_row = t < tile_rows;
      const int number = is_row ? first_.row + t : first_.column + t - tile_rows;
      Position position =
          folded(matrix,
                 is_row ? row_position(matrix, patch.first_batch + batch_, patch.first_row + number)
                        : matrix.layout.columns[patch.first_column + number]);
      if (number >= (is_row ? patch.rows : patch.columns)) position.coordinates[0] = INT32_MIN / 2;
      memory.offsets[t] = position.offset;
      memory.coordinates[t] = {position.coordinates[0], position.coordinates[1]};
    }
    __syncthreads();
  }

  __device__ Position position(Cell cell) const {
    return at(cell.row) + at(tile_rows + cell.column);
  }
  __device__ std::uint32_t& word(Cell cell) const { return memory_.words[cell.column][cell.row]; }

  __device__ bool is_in_panel(Cell cell) const {
    return first_.row + cell.row < patch_.room_rows &&
           first_.column + cell.column < patch_.room_columns;
  }

  __device__ bool is_past_last_column(Cell cell) const {
    return first_.column + cell.column >= patch_.columns;
  }

  __device__ int panel_index(Cell cell) const {
    return (batch_ * patch_.room_columns + first_.column + cell.column) * patch_.room_rows +
           first_.row + cell.row;
  }

 private:
  __device__ Position at(int line) const {
    return {memory_.offsets[line], {memory_.coordinates[line].x, memory_.coordinates[line].y}};
  }

  const Patch& patch_;
  TileMemory& memory_;
  Cell first_;
  int batch_;
};

__device__ int exponent_of(Scales scales) { return scale_at(scales[0]) + scale_at(scales[1]); }

template <class Bits, bool down_rows>
__global__ __launch_bounds__(threads) void pack_tile(const __grid_constant__ Matrix matrix,
                                                     Scales scales, Encoding encoding, Patch patch,
                                                     std::uint32_t* words) {
  __shared__ TileMemory memory;
  const PatchTile tile{matrix, patch, memory};
  const double factor = power_of_two(exponent_of(scales));
  Bits stored[turns];
#pragma unroll
  for (int turn = 0; turn < turns; ++turn) {
    const Position at = tile.position(cell_of<down_rows>(turn));
    stored[turn] =
        is_inside(matrix, at) ? __ldg(static_cast<const Bits*>(matrix.data) + at.offset) : 0;
  }
  std::uint32_t encoded[turns];
  const auto encode_all = [&](Format type) {
#pragma unroll
    for (int turn = 0; turn < turns; ++turn)
      encoded[turn] = encoding.word(value_of(type, stored[turn]) * factor);
  };
  // The commonest type of each size gets code in which the format is a constant.
  constexpr Format usual =
      sizeof(Bits) == 8 ? Format{11, 52} : Format{8, sizeof(Bits) == 4 ? 23 : 7};
  if (sizeof(Bits) == 8 || (sizeof(Bits) > 1 && matrix.type == usual)) {
    encode_all(usual);
  } else {
    encode_all(matrix.type);
  }

  if constexpr (!down_rows) {
#pragma unroll
    for (int turn = 0; turn < turns; ++turn) tile.word(cell_of<false>(turn)) = encoded[turn];
    __syncthreads();
  }
#pragma unroll
  for (int turn = 0; turn < turns; ++turn) {
    const Cell cell = cell_of<true>(turn);
    const std::uint32_t word = down_rows ? encoded[turn] : tile.word(cell);
    if (tile.is_in_panel(cell))
      words[tile.panel_index(cell)] = tile.is_past_last_column(cell) ? encoding.padding : word;
  }
}

template <bool down_rows>
__global__ __launch_bounds__(threads) void store_tile(const float* sums, Patch patch, Scales scales,
                                                      const __grid_constant__ Matrix matrix,
                                                      float* result, int* unfinished) {
  __shared__ TileMemory memory;
  const PatchTile tile{matrix, patch, memory};
  const double factor = power_of_two(-exponent_of(scales));
#pragma unroll
  for (int turn = 0; turn < turns; ++turn) {
    const Cell cell = cell_of<true>(turn);
    tile.word(cell) = tile.is_in_panel(cell) ? __float_as_uint(sums[tile.panel_index(cell)]) : 0;
  }
  __syncthreads();
#pragma unroll
  for (int turn = 0; turn < turns; ++turn) {
    const Cell cell = cell_of<down_rows>(turn);
    const Position at = tile.position(cell);
    if (!is_inside(matrix, at)) continue;
    const float sum = __uint_as_float(tile.word(cell));
    result[at.offset] = isfinite(sum) ? static_cast<float>(sum * factor) : NAN;
    if (!isfinite(sum)) *unfinished = 1;
  }
}

/// Whether rows lie closer together than columns do.
bool runs_down_rows(const Matrix& matrix) {
  const auto distance = [&](const Axis& axis) {
    return axis.size() < 2 ? INT64_MAX : std::abs(folded(matrix, axis[1]).offset);
  };
  return distance(matrix.layout.rows) <= std::max<std::int64_t>(distance(matrix.layout.columns), 2);
}

unsigned tile_count(const Patch& patch) {
  return patch.batch * divide_up(patch.room_rows, tile_rows) *
         divide_up(patch.room_columns, tile_columns);
}

template <class Bits>
auto packer_for(const Matrix& matrix) {
  return runs_down_rows(matrix) ? pack_tile<Bits, true> : pack_tile<Bits, false>;
}

}  // namespace

void pack(const Matrix& matrix, Scales scales, const Encoding& encoding, const Patch& patch,
          std::uint32_t* words, cudaStream_t stream) {
  const int width = matrix.type.width();
  const auto kernel = width == 8    ? packer_for<std::uint8_t>(matrix)
                      : width == 16 ? packer_for<std::uint16_t>(matrix)
                      : width == 32 ? packer_for<std::uint32_t>(matrix)
                                    : packer_for<std::uint64_t>(matrix);
  kernel<<<tile_count(patch), threads, 0, stream>>>(matrix, scales, encoding, patch, words);
  gpu::check(cudaGetLastError());
}

void store(const float* sums, const Patch& patch, Scales scales, float* result,
           const MatrixLayout& layout, int* unfinished, cudaStream_t stream) {
  const Matrix matrix{.layout = layout};
  const auto kernel = runs_down_rows(matrix) ? store_tile<true> : store_tile<false>;
  kernel<<<tile_count(patch), threads, 0, stream>>>(sums, patch, scales, matrix, result,
                                                    unfinished);
  gpu::check(cudaGetLastError());
}

}  // namespace axfp::matmul::cuda
