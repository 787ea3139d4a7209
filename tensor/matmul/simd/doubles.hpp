// The SIMD kernel for designs that are not a plain fused multiply-add. It widens the panels' words
// to doubles (widening.hpp), and sums them a tile at a time (block_sum.inc).
#pragma once

#include <cstdint>
#include <vector>

#include "tensor/matmul/simd/panel_loops.hpp"

namespace axfp::matmul::simd {

/// The kernel's buffers, which a thread keeps from one pass to the next.
struct WidenedPanels {
  /// All strips of the left panel, and one strip of the right one.
  AlignedVector<double> left;
  AlignedVector<double> right;
  AlignedVector<std::int16_t> left_places;
  AlignedVector<std::int16_t> right_places;
  /// For a small table: each right operand's product with every left fraction. For a core that is
  /// called: every P of a strip of rows with a strip of columns.
  AlignedVector<double> products;
  /// That call's operands and results.
  AlignedVector<std::uint32_t> of_rows;
  AlignedVector<std::uint32_t> of_columns;
  AlignedVector<std::uint64_t> integers;
};

void accumulate_doubles(const SumRules& rules, const Panels& panels, WidenedPanels& buffers);

}  // namespace axfp::matmul::simd
