// Compares one engine with a reference over a whole range of stimulus, and counts every mismatch.
// regress runs on this, and so does verify where it has only a netlist and a reference.
#pragma once

#include <memory>
#include <vector>

#include "sim/engines/comparison.hpp"
#include "support/progress.hpp"
#include "verification/verify_job.hpp"

namespace axfp {

/// One engine against a reference, in the fastest way that the pair allows. The RTL runs in
/// lock-step with the model, in blocks of Block::capacity from a range's start. Each thread makes
/// its own.
class Checker {
 public:
  Checker(const Design& design, EngineKind tested, EngineKind reference, const Context& context);

  /// The stimulus must be one of passes_of().
  Comparison check(const Stimulus& stimulus, Range range, WithDigest with_digest);

 private:
  Comparison check_in_lock_step(const Stimulus& stimulus, Range range);

  std::unique_ptr<NetlistEngine> netlist_;
  std::unique_ptr<Scoreboard> scoreboard_;
  std::unique_ptr<Engine> tested_;
  std::unique_ptr<Engine> reference_;
  MatchRule rule_;
  std::optional<Comparer> comparer_;
  /// The two golden references make digests far faster than batches, so they compare results one by
  /// one only where their digests differ.
  bool compares_digests_ = false;
};

struct GeneratedPart {
  std::shared_ptr<const Design> design;
  Stimulus stimulus;
  Range range;
};

/// One of two engines against the other, on all threads. A netlist, or else the second, is tested.
Comparison compare_part(const GeneratedPart& generated, const CheckOptions& options,
                        Progress& progress);

/// As run_verify, for two engines of which one is a netlist. The lowest mismatch is replayed.
Verdict run_comparison(const std::vector<GeneratedPart>& parts, const CheckOptions& options);

}  // namespace axfp
