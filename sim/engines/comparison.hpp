#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/engines/class_tally.hpp"
#include "sim/engines/engine.hpp"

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
  /// For a DUT.
  ClassTally by_class;

  /// A mismatch above all that it has so far.
  void add_next(const Stimulus& stimulus, std::uint64_t index);
  void merge(const Comparison& other);
};

enum class WithDigest : bool { no, yes };

/// Holds one design's results against the reference's: bit for bit, or by its DUT's rule.
class Comparer {
 public:
  explicit Comparer(const Design& design);
  Comparer(const Design& design, MatchRule rule);

  /// Batches must come in rising order.
  void add(const Stimulus& stimulus, const Batch& wanted, std::span<const Result> found,
           Comparison& comparison);

  /// Runs both engines, a batch at a time.
  Comparison compare(Engine& tested, Engine& reference, const Stimulus& stimulus, Range range,
                     WithDigest with_digest);

 private:
  MatchRule rule_;
  std::optional<Classifier> classifier_;
};

/// Synthesised gates, many operations to a machine word.
class NetlistEngine : public Engine {
 public:
  /// Against the golden reference on the same processor, which no result has to leave.
  virtual Comparison compare(const Stimulus& stimulus, Range range, WithDigest with_digest) = 0;
};

}  // namespace axfp
