// Compares the RTL's outputs with the model's clock by clock, and gathers the results of both.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "axfp/result.hpp"
#include "sim/verilator/simulator.hpp"
#include "sim/verilator/traffic.hpp"

namespace axfp {

/// A clock in which a unit's handshake or tag is not what it should be, or an assertion fails.
struct PortMismatch {
  std::size_t clock = 0;
  std::string_view port;
  std::uint64_t model = 0;
  std::uint64_t rtl = 0;
  /// "FILE:LINE", for an assertion.
  std::string place;
  /// What a DUT did wrong, in words.
  std::string cause;
};

/// The results of some traffic, up to the first fault in the handshake.
struct Observation {
  std::optional<PortMismatch> port;
  /// In the order of the operations. A result that was wrong in any clock of a stall, or in any
  /// lane that it ran in, is the one that counts.
  std::vector<Result> wanted;
  std::vector<Result> found;
  /// For a packed unit, the lane that each came from.
  std::vector<int> lanes;
};

/// Compares `outputs` with those that the traffic says are due, in every clock up to any stop.
void observe(const Traffic& traffic, std::span<const Outputs> outputs,
             const std::optional<RtlStop>& stop, Observation& observation);

}  // namespace axfp
