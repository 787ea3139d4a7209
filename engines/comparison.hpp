#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engines/engine.hpp"

namespace axfp {

/// An operation on which engines differ, and its index in the stimulus.
struct IndexedMismatch {
  std::uint64_t index = 0;
  Operation operation;
};

/// What checking an engine against a reference over a range comes to. Parts merge in any order.
struct Comparison {
  static constexpr std::size_t max_listed = 8;

  std::uint64_t mismatches = 0;
  /// By index, and then by mode.
  std::vector<IndexedMismatch> lowest;
  /// Of the reference's results, if it was asked for.
  std::uint64_t digest = 0;

  /// A mismatch above all that it has so far.
  void add_next(const Stimulus& stimulus, std::uint64_t index);
  void merge(const Comparison& other);
};

enum class WithDigest : bool { no, yes };

/// Compares every result and flag, a batch at a time.
Comparison compare_engines(Engine& tested, Engine& reference, const Stimulus& stimulus, Range range,
                           WithDigest with_digest);

/// Synthesised gates, many operations to a machine word.
class NetlistEngine : public Engine {
 public:
  /// Against the golden reference on the same processor, which no result has to leave.
  virtual Comparison compare(const Stimulus& stimulus, Range range, WithDigest with_digest) = 0;
};

}  // namespace axfp
