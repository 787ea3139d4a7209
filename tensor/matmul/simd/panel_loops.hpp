// The CPU's tuned loops over panels: dense arrays of encoded words, padded to whole strips. Highway
// compiles them for each instruction set, and picks one at run time.
#pragma once

#include <boost/align/aligned_allocator.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "tensor/matmul/plan.hpp"

namespace axfp::matmul::simd {

template <class T>
using AlignedVector = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

inline constexpr int strip_rows = 4;
inline constexpr int strip_columns = 32;

/// From this many rows on, expanding a table's products for each right word pays.
inline constexpr int least_expanded_rows = 48;
inline constexpr int expanded_steps = 8;
inline constexpr int expansion_floats = expanded_steps * 128 * strip_columns;

/// Operands lie strip after strip, and within a strip step after step. Sums lie in strips of
/// columns, row after row. Rows and columns are whole strips, and the depth whole operations.
struct Panels {
  const std::uint32_t* left;
  const std::uint32_t* right;
  float* sums;
  int rows;
  int columns;
  int depth;
  const float* table;
  /// The plan's table for swapped operands.
  const float* transposed_table;
  /// A buffer of expansion_floats, if the plan is fused and has a table.
  float* expansion;
  /// The blocks' scales, which lie as the operands do, with a block for a step. Null without
  /// blocks.
  const float* left_scales;
  const float* right_scales;
  /// Plan::called_core or null, and whether the left operands are its second ones.
  const Core* called_core;
  bool is_transposed;
};

void encode(const Encoding& encoding, std::span<const double> values, std::uint32_t* words);

/// Makes zeros of the rare words, and returns whether there were any.
bool clear_rare_words(std::span<std::uint32_t> words);

/// Makes an unfinished_nan of each sum that is not the design's.
void mark_unfinished(std::span<float> sums, bool infinity_is_final);

/// The powers of two that scale one strip of columns of the sums.
struct StripScales {
  std::span<const double> rows;
  /// strip_columns factors, one for each column.
  const double* columns;
  /// A scaled c above this is a late addend.
  double addend_limit;
};

/// Turns a strip of c, row after row, into the values that its chains start from.
void scale_addends(const StripScales& scales, double* addends);

/// Turns a strip of sums into results. `addends` is the strip of c, or null.
void unscale_sums(const StripScales& scales, const double* addends, float* sums);

bool has_fused_multiply_add();

/// For a fused plan, on a processor that has the instruction.
void accumulate_fused(const SumRules& rules, const Panels& panels);

}  // namespace axfp::matmul::simd
