// A block of a product goes through three steps on the card: its operands are packed into panels of
// words, a tuned kernel sums their products, and the sums are stored.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <string>
#include <vector>

#include "gpu/kernels.hpp"
#include "tensor/matmul/plan.hpp"
#include "tensor/matmul/scales.hpp"
#include "tensor/matmul/shape.hpp"

namespace axfp::matmul::cuda {

/// Rows and columns are whole tiles, and the depth is a multiple of the kernel's steps. Left, right
/// and sums lie in that order in one allocation, so a kernel may read a few steps too far.
struct Panels {
  /// [batch][depth][rows] and [batch][depth][columns].
  const std::uint32_t* left;
  const std::uint32_t* right;
  /// [batch][rows][columns]. They count as +0 unless the kernel `continues`.
  float* sums;
  bool continues;
  int batch;
  int rows;
  int columns;
  int depth;
  const float* table;
  const float* transposed_table;
};

/// How a kernel keeps a table with M = 7 in shared memory.
enum class Entries : std::uint8_t {
  /// It does not.
  floats,
  /// ApproxTrain's kind: P's carry and 7 fraction bits, which are added to the right word's scale.
  bytes,
  /// P * 2^14, which is read as the float P * 2^-127 and multiplied by the right word's scale.
  integers,
};

/// With bytes, it is set in every right word but a zero. It is also the weight of a byte's last
/// bit.
inline constexpr std::uint32_t nonzero_bit = 1 << 16;

struct TunedKernel {
  /// A __global__ function of Panels and SumRules. Its blocks share out the tiles.
  const void* function;
  std::string name;
  Entries entries;
  /// Of a tile.
  int rows;
  int columns;
  int steps;
  int threads;
  int shared_bytes;
  /// Clocks for one step of one tile, as measured on an H100: when a multiprocessor has several
  /// tiles, and when it has one.
  double clocks;
  double lone_clocks;
};

std::vector<TunedKernel> fused_kernels(Form form, Entries entries);
std::vector<TunedKernel> expanding_kernels(Entries entries);
TunedKernel aligned_kernel(Form form, int terms);
TunedKernel doubles_kernel();

/// Part of a batch of matrices, and the panel that it is packed into or stored from. The panel has
/// the matrices' rows side by side: it is [batch][room_columns][room_rows].
struct Patch {
  std::int64_t first_batch;
  std::int64_t first_row;
  std::int64_t first_column;
  int batch;
  int rows;
  int columns;
  int room_rows;
  int room_columns;
};

/// A value is multiplied by the scales of its row and of its column. Each is laid out as
/// Matrix::scales, or is null.
struct Scales {
  const std::int32_t* of_rows = nullptr;
  const std::int32_t* of_columns = nullptr;
  /// Set only for a scaled product's sums: a larger c is a late addend, and is packed as zero.
  double addend_limit = 0;
};

/// Queues the work of writing a scale for each row of each matrix of the batch.
void find_scales(const Matrix& matrix, Scaling scaling, const ScaleRules& rules,
                 std::int32_t* scales, cudaStream_t stream);

void pack(const Matrix& matrix, Scales scales, const Encoding& encoding, const Patch& patch,
          std::uint32_t* words, cudaStream_t stream);

/// Divides by the scales, and adds late addends. A sum that is not finite is stored as a NaN, and
/// any NaN sets *unfinished.
void store(const float* sums, const Patch& patch, Scales scales, const MatrixProduct& product,
           int* unfinished, cudaStream_t stream);

/// The golden reference computes `count` elements from number `first` on. If `unfinished` is not
/// null, it does only those that `store` left as NaNs.
void run_chains(const gpu::DeviceDesign& design, Mode mode, const MatrixProduct& product,
                std::int64_t first, std::int64_t count, const int* unfinished, cudaStream_t stream);

}  // namespace axfp::matmul::cuda
