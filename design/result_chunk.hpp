// The small batches in which SIMD code computes and passes on results.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "axfp/mode.hpp"

namespace axfp {

/// Few enough for operands and results to stay in the first-level cache.
inline constexpr std::size_t chunk_rows = 512;

/// Results of one mode, as SIMD code wants them.
template <class Bits>
struct ResultChunk {
  alignas(64) std::array<Bits, chunk_rows> bits{};
  alignas(64) std::array<Bits, chunk_rows> flags{};
};

/// A design's results for the inputs from `first` on, which is a multiple of chunk_rows.
using ChunkEvaluator =
    std::function<void(Mode mode, std::uint64_t first, ResultChunk<std::uint32_t>& results)>;

}  // namespace axfp
