#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "verification/block.hpp"
#include "verification/scoreboard.hpp"
#include "verification/what_if.hpp"

namespace axfp {

struct DesignTally {
  /// The design's options, as describe() gives them.
  std::string design;
  std::uint64_t operations = 0;
  std::uint64_t clocks = 0;
  std::uint64_t mismatches = 0;
  std::shared_ptr<const Design> described;
};

struct Failure {
  Block block;
  Mismatch mismatch;
};

struct VerifyOutcome {
  /// In the order in which they came.
  std::vector<DesignTally> designs;
  DesignTally total;
  std::uint64_t among_engines = 0;
  std::uint64_t in_nans_alone = 0;
  std::uint64_t cases_without_flags = 0;
  WhatIf what_if;
  /// For a DUT.
  ClassTally by_class;
  /// For a user's RTL on rtl. Of several designs, the first that has no netlist.
  std::optional<GateCheck> gates;
  /// What ended the run early, if a handshake broke.
  std::optional<PortMismatch> port_mismatch;
  /// The first in the source's order.
  std::optional<Failure> failure;
  /// The failure's operation and the next few that fail, for its design.
  std::vector<Operation> lowest;
  double seconds = 0;
};

/// Checks a source on the context's threads. A vector file is read to its end; generated stimulus
/// stops after the first block with a mismatch, but for a DUT's wrong results, which are all
/// counted. The outcome does not depend on the number of threads. If nothing mismatches, a fault
/// that a GateCheck found is an RtlError.
VerifyOutcome run_verify(BlockSource& source, const CheckOptions& options);

}  // namespace axfp
