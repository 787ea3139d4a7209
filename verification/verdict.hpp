// The one record of a check: what ran, what mismatched, what is at fault, how much of the input
// space that covers, and what was left out.
//
// The scoreboard gives a Verdict for each block, and those add up to the Verdict of a run of
// verify. regress has one for each job, and their sum. The text, JSON and JUnit reports, and so
// Python's, are printed from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/engines/comparison.hpp"
#include "sim/verilator/port_monitor.hpp"
#include "verification/block.hpp"
#include "verification/gate_check.hpp"
#include "verification/unchecked.hpp"

namespace axfp {

/// What the engines gave for one operation of a block.
struct Mismatch {
  /// The operation's place in the block. For a port, it is the oldest operation whose result was
  /// still to come.
  std::size_t position = 0;
  /// There is either a wrong port, or the results in the order of `engines`.
  std::optional<PortMismatch> port;
  std::vector<Result> results;
  std::vector<EngineKind> engines;
  /// The lane in which a packed unit's RTL gave its result.
  int lane = 0;
};

/// A mismatch with its whole block, which is enough to make it happen again.
struct Failure {
  Block block;
  Mismatch mismatch;
};

/// One design's part of a verdict.
struct DesignTally {
  /// The design's options, as describe() gives them.
  std::string name;
  std::shared_ptr<const Design> design;
  std::uint64_t operations = 0;
  std::uint64_t clocks = 0;
  std::uint64_t mismatches = 0;
};

/// How much of one design's input space a run went through.
struct SpaceShare {
  /// As describe() gives it.
  std::string design;
  /// The space has 2^input_bits inputs, each in this many modes.
  int input_bits = 0;
  int modes = 1;
  /// From 0 to 1.
  double share = 0;
  /// Random and listed operations may repeat, so then the share is at most that.
  bool is_upper_bound = true;
  /// The words after "axfp" that run all of it; empty if there are none, or if this run did.
  std::vector<std::string> whole_run;
  /// That run is too long for a command of its own, and must be a line of a plan.
  bool needs_plan = false;
  /// It is whole by a proof.
  bool is_proved = false;

  bool is_whole() const { return share == 1 && !is_upper_bound; }
};

struct Verdict : Comparison {
  // What ran.
  /// Ignored operations count too.
  std::uint64_t operations = 0;
  std::uint64_t clocks = 0;
  double seconds = 0;
  /// In the order in which they came.
  std::vector<DesignTally> designs;
  /// How a user's RTL was checked beside Verilator. Of several designs it is the first with a
  /// fault, or else the first with no netlist.
  std::optional<GateCheck> gates;

  // What is wrong, beside the mismatches that Comparison counts.
  /// The first mismatch.
  std::optional<Failure> failure;
  /// The mismatches in which engines differ from each other, and not only from a vector file.
  std::uint64_t among_engines = 0;
  /// The mismatches of a DUT on a vector file that would match if any NaN did.
  std::uint64_t in_nans_alone = 0;
  /// A broken handshake or a failed assertion. It ends a block, and may follow wrong results.
  std::optional<PortMismatch> port_mismatch;
  /// A fault of the RTL that no mismatch shows: the message of an RtlError.
  std::string fault;

  // What was covered and left out.
  /// For each design, if the run passed.
  std::vector<SpaceShare> covered;
  std::vector<Unchecked> unchecked;
  /// The run passed, and left no input out.
  bool is_complete = false;
  /// The lines of a vector file that gave no flags to compare.
  std::uint64_t cases_without_flags = 0;

  bool passed() const { return mismatches == 0 && fault.empty(); }
  std::uint64_t ignored() const { return by_class.ignored; }
  std::uint64_t checked() const { return operations - ignored(); }

  /// Adds the verdict on later operations. The failure, the fault and `lowest` stay those of the
  /// first part that had any.
  void append(const Verdict& later);
  /// The same, for operations of one design, which also count in its entry of `designs`.
  void append(const Verdict& later, const std::shared_ptr<const Design>& design);

  /// Throws RtlError for a fault in `gates`, unless a mismatch shows that the RTL is wrong anyway.
  void require_sound_gates() const;
};

}  // namespace axfp
