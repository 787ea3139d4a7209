// A job of a plan, and the keys under which journals and records store its results.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "design/stimulus_choice.hpp"
#include "sim/engines/engine_list.hpp"
#include "verification/completion.hpp"

namespace axfp {

/// Part of a job with one pass of one stimulus: what a record has an entry for.
struct Segment {
  Stimulus stimulus;
  Range range;

  /// Records and journals number blocks, so this rule is part of their formats.
  std::uint64_t block_size() const;
  std::uint64_t block_count() const { return range.block_count(block_size()); }
  Range block(std::uint64_t number) const { return range.block(number, block_size()); }
};

/// One design on one engine.
struct Job {
  std::uint64_t line = 0;
  Design design;
  ModeSet modes;
  std::vector<Segment> segments;
  std::string stimulus;
  /// As the plan has it, since "netlist" is another engine on another machine.
  std::string engine_name;
  EngineKind engine = EngineKind::model;
  bool reports_digest = false;
  std::optional<std::uint64_t> expected_digest;
  /// Set for a prove job. It has one block, a sample, which counts as finished only once the proof
  /// has succeeded too.
  std::optional<CompletionSettings> proof;

  // identify() sets these two.
  /// A hash of the design's content: its options, products and RTL, and of the engine.
  std::string key;
  /// A hash of the versions of the tools that build it. Empty if it needs none, or if this host has
  /// neither them nor their build.
  std::string tools;
};

/// All that decides a segment's results, and nothing else: a table goes by its content, and the
/// stages are left out. Records store these words, so they never change.
std::string results_key(const Design& design, const Segment& segment);

void identify(Job& job, const Context& context);

/// Names a segment of a job that is identified.
std::string work_key(const Job& job, const Segment& segment);

/// The job's key, which is part of that.
std::string job_key_in(const std::string& work_key);

}  // namespace axfp
