// Proves that gates give a design's results on every input. docs/proofs.md says what is trusted.
//
// 1. The specification is built for this design, and simulated against the model.
// 2. The multiplier is found in the gates (product_cut.hpp), and proved by itself (core_proof.hpp).
// 3. The rest is proved by SAT, case by case, with a free word for the product (miter.hpp).
// 4. A solution may rest on a word that is no product. If simulation doesn't confirm it, its case
// is
//    tried again with stronger lemmas, and last with the multiplier itself.
// 5. If anything is left, signals that random inputs never raise are searched for a fault.
#pragma once

#include <functional>

#include "support/sources.hpp"
#include "verification/proof/problem.hpp"
#include "verification/proof/proof.hpp"

namespace axfp {

struct ProofSettings {
  /// The solver's conflicts on all cases together, or 0 for no limit. Unlike a time, this gives the
  /// same verdict on every host.
  int max_conflicts = 0;
  /// 0 for no limit.
  unsigned max_seconds = 0;
  /// If it is set, it gets each obligation as AIGER and as DIMACS, on one thread at a time. A case
  /// that is tried again comes again.
  std::function<void(const Sources&)> keep;
};

namespace proof {

Proof prove(const Problem& problem, const ProofSettings& settings, const Context& context);

}  // namespace proof
}  // namespace axfp
