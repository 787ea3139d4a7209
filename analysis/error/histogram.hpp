// The histogram of a design's relative error, for a sweep's plots.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "design/population.hpp"
#include "sim/engines/engine_list.hpp"

namespace axfp {

/// How the signed relative error is distributed. It is cached as it lies in memory.
struct ErrorHistogram {
  static constexpr std::size_t max_bins = 80;

  /// Bin k starts at from + k * width, and zero is an edge. If every error is zero, there is one
  /// bin of no width.
  double from = 0;
  double width = 0;
  std::size_t bin_count = 0;
  std::array<std::uint32_t, max_bins> bins{};
  /// The operations or sums that were run, of so many. Results that are counted apart are in no
  /// bin.
  std::uint64_t drawn = 0;
  std::uint64_t population = 0;

  std::span<const std::uint32_t> counts() const { return {bins.data(), bin_count}; }
};

/// Over the whole population if it is small, else over an evenly spread sample of it: 65,536
/// operations, or sums with about a million products between them.
ErrorHistogram measure_histogram(EngineKind kind, const Design& design, const Context& context,
                                 const Population& population);

}  // namespace axfp
