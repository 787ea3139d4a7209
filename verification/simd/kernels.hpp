// The golden reference's loops, compiled for each instruction set and chosen at run time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "engine/stimulus.hpp"
#include "gpu/reference/spec.hpp"

namespace axfp::reference::simd {

/// Operations in one mode, a column for each field. Bits is 32 bits wide where Spec::fits_single.
/// Kernels work in whole vectors, so rows past `count` hold leftovers and may be overwritten.
template <class Bits>
struct Columns {
  /// Small enough for all four columns to stay in the first-level cache.
  static constexpr std::size_t capacity = 512;

  alignas(64) std::array<Bits, capacity> a{};
  alignas(64) std::array<Bits, capacity> b{};
  alignas(64) std::array<Bits, capacity> bits{};
  alignas(64) std::array<Bits, capacity> flags{};
  std::size_t count = 0;
};

struct Job {
  explicit Job(const Design& design)
      : spec{design},
        core{design.core},
        table{core.table() != nullptr ? core.table()->products().data() : nullptr} {}

  Spec spec;
  /// Keeps the table alive.
  Core core;
  const std::uint32_t* table;
};

void evaluate(const Job& job, Mode mode, Columns<std::uint32_t>& columns);
void evaluate(const Job& job, Mode mode, Columns<std::uint64_t>& columns);

/// Fills the columns with a space's results from `first` on, which is a multiple of their capacity.
void evaluate_space(const Job& job, Mode mode, const Space& space, std::uint64_t first,
                    Columns<std::uint32_t>& columns);

/// The digest of the columns' results, the first of which has index `first`.
std::uint64_t digest_of(const Columns<std::uint32_t>& columns, std::uint64_t first);
std::uint64_t digest_space(const Job& job, Mode mode, const Space& space, Range range);

/// The instruction set in use, such as "AVX2".
std::string target_name();

}  // namespace axfp::reference::simd
