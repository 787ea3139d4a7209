// The outcome of a proof, as reports print it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "design/operation.hpp"

namespace axfp {

enum class ProofStatus : std::uint8_t { proved, refuted, undecided };

constexpr const char* to_string(ProofStatus status) {
  if (status == ProofStatus::undecided) return "undecided";
  return status == ProofStatus::proved ? "proved" : "refuted";
}

/// One of the claims that together make a proof.
struct Obligation {
  /// Also the stem of its files: "core", "others", "distance-12".
  std::string name;
  /// What it claims, as a sentence without its full stop.
  std::string claim;
  ProofStatus status = ProofStatus::undecided;
  /// How it was decided, or why it was not.
  std::string method;
  double seconds = 0;
};

struct Proof {
  /// `proved` only if every obligation is, and `refuted` only with a counterexample.
  ProofStatus status = ProofStatus::undecided;
  std::vector<Obligation> obligations;
  /// Simulation has shown that the gates get it wrong.
  std::optional<Operation> counterexample;
  double seconds = 0;
};

}  // namespace axfp
