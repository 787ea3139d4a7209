// Simulates gates against the model. Nothing that a solver finds counts until it has been through
// here.
#pragma once

#include <optional>
#include <vector>

#include "logic/signatures.hpp"
#include "verification/proof/problem.hpp"

namespace axfp::proof {

/// The unit's random stimulus, which aims at corners, from index `first` on.
std::vector<Operation> random_operations(const Problem& problem, std::uint64_t first, int count);

/// The signatures of the inputs of `gates`, over Signature::runs operations. The gates' first
/// inputs are like the problem's.
logic::Signatures::Given signatures_of(const Problem& problem, const Graph& gates,
                                       const std::vector<Operation>& operations);

class GateSimulation {
 public:
  /// The gates have the ports of the problem's, and both must outlive this.
  GateSimulation(const Problem& problem, const Graph& gates, MatchRule rule)
      : problem_{problem}, gates_{gates}, rule_{rule}, simulator_{gates} {}
  explicit GateSimulation(const Problem& problem)
      : GateSimulation{problem, problem.gates, problem.rule} {}

  /// The first operation whose result counts by the rule, and is not the model's.
  std::optional<Operation> first_mismatch(const std::vector<Operation>& operations);

  /// Whether a signal has been high in any operation so far.
  bool has_seen(Literal literal) const { return was_high_[literal]; }

 private:
  const Problem& problem_;
  const Graph& gates_;
  MatchRule rule_;
  logic::Simulator simulator_;
  std::vector<bool> was_high_ = std::vector<bool>(2 * gates_.size());
};

/// Looks for a fault that only rare inputs show. It asks SAT for inputs that raise each signal
/// which random stimulus never does, and simulates those and their neighbours. Its effort is fixed.
std::optional<Operation> mismatch_at_rare_signal(const Problem& problem);

}  // namespace axfp::proof
