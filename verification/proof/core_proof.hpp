// Proves that the gates which were cut out of a unit are its core: by every pair of factors if
// they are narrow, by algebra if they should multiply, and else by SAT sweeping against the gates
// that define the core.
#pragma once

#include <string>

#include "logic/equivalence.hpp"
#include "verification/proof/product_cut.hpp"

namespace axfp::proof {

struct CoreProof {
  /// A counterexample has a value for each bit of the factors.
  logic::Equivalence outcome;
  /// "algebra".
  std::string method;
  /// Its one output is high for factors on which the two differ.
  Graph miter;
};

CoreProof prove_core(const CoreDefinition& definition, const ProductCut& cut);

}  // namespace axfp::proof
