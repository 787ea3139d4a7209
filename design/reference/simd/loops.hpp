// The golden reference's loops, compiled for each instruction set and chosen at run time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "design/reference/spec.hpp"
#include "design/result_chunk.hpp"
#include "design/stimulus.hpp"

namespace axfp::reference::simd {

/// Up to chunk_rows operations in one mode. Bits is 32 bits wide where Spec::fits_single. Kernels
/// work in whole vectors, so they also read and write the leftovers in rows past `count`.
template <class Bits>
struct OperandChunk {
  /// Column after column, each of chunk_rows.
  const Bits* operands = nullptr;
  std::size_t count = 0;

  const Bits* column(int number) const { return operands + number * chunk_rows; }
};

struct SimdDesign {
  explicit SimdDesign(const Design& design);

  Spec spec;
  /// Keeps the table alive.
  Core core;
  const std::uint32_t* table;
};

void evaluate(const SimdDesign& design, Mode mode, OperandChunk<std::uint32_t> chunk,
              ResultChunk<std::uint32_t>& results);
void evaluate(const SimdDesign& design, Mode mode, OperandChunk<std::uint64_t> chunk,
              ResultChunk<std::uint64_t>& results);

/// A space's results from `first` on, which is a multiple of chunk_rows.
void evaluate_space(const SimdDesign& design, Mode mode, const Space& space, std::uint64_t first,
                    ResultChunk<std::uint32_t>& results);

/// For each row, how its result goes on as b's exponent rises. See Run in
/// design/reference/number.inc.
struct RunChunk {
  alignas(64) std::array<std::uint32_t, chunk_rows> lengths{};
  alignas(64) std::array<std::uint32_t, chunk_rows> steps{};
};

/// As evaluate_space, for a multiplier whose core is not a wide one. Returns the shortest run's
/// length.
std::uint32_t start_runs(const SimdDesign& design, Mode mode, const Space& space,
                         std::uint64_t first, ResultChunk<std::uint32_t>& results, RunChunk& runs);

/// Moves each result 2^doublings steps along its run.
void follow_runs(const RunChunk& runs, int doublings, ResultChunk<std::uint32_t>& results);

/// The digest of a whole chunk, whose first result has index `first`.
std::uint64_t digest_of(const ResultChunk<std::uint32_t>& results, std::uint64_t first);

std::uint64_t digest_space(const SimdDesign& design, Mode mode, const Space& space, Range range);

/// The instruction set in use, such as "AVX2".
std::string target_name();

}  // namespace axfp::reference::simd
