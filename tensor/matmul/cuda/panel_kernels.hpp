// The CUDA kernels of a matrix product, and the "panels" that they work on: dense arrays of encoded
// words, padded to whole tiles. Each block of a product takes three steps:
//
// 1. pack() rounds its operands, of any layout and type, into panels.
// 2. A TunedKernel sums the panels' products.
// 3. store() writes the sums to the result.
//
// Then finish_rare_rows() and run_chains() finish the results that are left.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <string>
#include <vector>

#include "gpu/launchers.hpp"
#include "tensor/matmul/plan.hpp"
#include "tensor/matmul/rare_operands.hpp"
#include "tensor/matmul/scales.hpp"
#include "tensor/matmul/shape.hpp"

namespace axfp::matmul::cuda {

/// Rows and columns are whole tiles, and the depth is a multiple of the kernel's steps. Left, right
/// and sums lie in that order in one allocation, so a kernel may read a few steps too far.
struct Panels {
  /// [batch][depth][rows] and [batch][depth][columns].
  const std::uint32_t* left;
  const std::uint32_t* right;
  /// [batch][rows][columns]. The kernel adds to them if `continues` is set, and otherwise starts
  /// from +0.
  float* sums;
  bool continues;
  int batch;
  int rows;
  int columns;
  int depth;
  const float* table;
  const float* transposed_table;
  /// [batch][blocks][rows] and [batch][blocks][columns], if the design has blocks.
  const float* left_scales;
  const float* right_scales;
  /// For each tile, whether a kernel that may give up did so. The kernel in doubles then sums only
  /// those tiles. Null if the first kernel never gives up.
  std::uint8_t* given_up;
  /// Unless this is 0, thread blocks share tiles, cut at multiples of so many steps: see
  /// for_each_tile. `handed_over` then has a zero for each block.
  int grain = 0;
  int* handed_over = nullptr;
};

/// How a kernel keeps a table with M = 7 in shared memory.
enum class Entries : std::uint8_t {
  /// No copy in shared memory: the floats are read from global memory.
  floats,
  /// One byte each, as in ApproxTrain: P's carry and 7 fraction bits, which are added to the right
  /// word's scale.
  bytes,
  /// 16 bits each: P * 2^14, which is read as the float P * 2^-127 and multiplied by the right
  /// word's scale.
  integers,
};

/// With Entries::bytes, this bit is set in every right word that is not a zero. It is also the
/// weight of an entry's last bit.
inline constexpr std::uint32_t nonzero_bit = 1 << 16;

struct TunedKernel {
  /// A __global__ function of Panels and SumRules. Its blocks share out the tiles.
  const void* function;
  std::string name;
  Entries entries;
  /// The size of a tile.
  int rows;
  int columns;
  int steps;
  int threads;
  int shared_bytes;
  /// Clocks for one step of one tile, as measured on an H100: when a multiprocessor has several
  /// tiles, and when it has one.
  double clocks;
  double lone_clocks;
  /// A part of its name in the PTX, if it is a fused kernel, whose adder can be replaced.
  std::string entry;
  /// Most other GPUs are far slower in double precision, and their clocks are scaled to match.
  bool uses_doubles = false;
  /// Its tiles must then be those of the kernel in doubles: see Panels::given_up.
  bool may_give_up = false;
};

std::vector<TunedKernel> fused_kernels(const SumRules& rules, Entries entries);
std::vector<TunedKernel> expanding_kernels(Entries entries);
TunedKernel staged_kernel(int index_bits);
TunedKernel aligned_kernel(Form form, int terms);
TunedKernel doubles_kernel(const SumRules& rules);

/// Part of a batch of matrices, and the size of the panel that it is packed into or stored from.
/// The panel has the matrices' rows side by side: it is [batch][padded_columns][padded_rows].
struct Patch {
  std::int64_t first_batch;
  std::int64_t first_row;
  std::int64_t first_column;
  int batch;
  int rows;
  int columns;
  int padded_rows;
  int padded_columns;
};

/// A value is multiplied by the scales of its row and of its column. Each is laid out as
/// Matrix::scales, or is null.
struct Scales {
  const std::int32_t* of_rows = nullptr;
  const std::int32_t* of_columns = nullptr;
  /// Set only for a scaled product's sums. A scaled c above it is a late addend (see
  /// MatrixProduct), and is packed as zero.
  double addend_limit = 0;
};

/// Queues the work of writing a scale for each row of each matrix of the batch.
void find_scales(const Matrix& matrix, Scaling scaling, const ScaleRules& rules,
                 std::int32_t* scales, cudaStream_t stream);

/// Which rows of an operand hold a rare word: a byte for each row of each matrix, and whether any
/// does. They start as zeros.
struct Marks {
  std::uint8_t* lines = nullptr;
  int* any = nullptr;

  __device__ void set(std::int64_t line) const {
    lines[line] = 1;
    *any = 1;
  }
};

/// Without marks, rare words are left as they are.
void pack(const Matrix& matrix, Scales scales, const Encoding& encoding, const Patch& patch,
          std::uint32_t* words, Marks marks, cudaStream_t stream);

/// Writes the values of the scales of a quantised matrix's patch: [batch][blocks][padded_rows].
void pack_block_scales(const Matrix& matrix, const SumRules& rules, const Patch& patch,
                       float* scales, Marks marks, cudaStream_t stream);

/// Adds the sums of a promoted part to the totals, or to +0 unless `continues` is set.
void add_part(const float* sums, std::int64_t count, bool continues, float* totals,
              cudaStream_t stream);

/// Divides by the scales, and adds late addends. Any unfinished result sets *unfinished.
void store(const float* sums, const Patch& patch, Scales scales, const MatrixProduct& product,
           bool infinity_is_final, int* unfinished, cudaStream_t stream);

void finish_rare_rows(const RareLines& lines, const MatrixProduct& product, Marks marks,
                      int* unfinished, cudaStream_t stream);

inline constexpr int most_direct_columns = 2;
inline constexpr int most_direct_depth = 256;

/// In place of all the above, for an unscaled product within those limits, with the kernels' own
/// adder.
void run_directly(const Plan& plan, const MatrixProduct& product, const Encodings& encodings,
                  const float* table, int* unfinished, cudaStream_t stream);

/// Computes `count` elements, from number `first` on, on the golden reference. If `unfinished` is
/// not null, it computes only those that are unfinished.
void run_chains(const gpu::DeviceDesign& design, Mode mode, const ValueFormats& formats,
                const MatrixProduct& product, std::int64_t first, std::int64_t count,
                const int* unfinished, cudaStream_t stream);

}  // namespace axfp::matmul::cuda
