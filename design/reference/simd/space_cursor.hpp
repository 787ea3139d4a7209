// Walks through a whole input space with the golden reference, reusing a multiplier's results from
// one exponent to the next.
#pragma once

#include <cstdint>
#include <vector>

#include "design/reference/simd/loops.hpp"
#include "design/result_chunk.hpp"

namespace axfp::reference::simd {

/// A space's results in one mode, chunk by chunk, for a design that fits single precision.
///
/// A multiplier's chunks are fastest in rising order. Most are then an earlier chunk with a higher
/// exponent in b, and follow from that one by an addition.
class SpaceCursor {
 public:
  /// The design must outlive it.
  SpaceCursor(const SimdDesign& design, Mode mode, const Space& space);

  /// The results from `first` on, which is a multiple of chunk_rows. They hold until the next call.
  const ResultChunk<std::uint32_t>& at(std::uint64_t first);

 private:
  /// The latest of the chunks that have the same fractions in b.
  struct Track {
    ResultChunk<std::uint32_t> results;
    RunChunk runs;
    std::uint64_t next = 0;
    std::uint32_t chunks_left = 0;
  };

  const SimdDesign& design_;
  Mode mode_;
  Space space_;
  bool has_runs_;
  /// A chunk spans 2^doublings_ of b's exponents.
  int doublings_;
  std::vector<Track> tracks_;
};

}  // namespace axfp::reference::simd
