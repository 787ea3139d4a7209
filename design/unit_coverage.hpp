// The optional part of a unit's descriptor that `verify --coverage` needs: which bin an operation
// falls in, and which bins a design can reach.
#pragma once

#include <string>

#include "design/design.hpp"
#include "design/operation_bins.hpp"
#include "design/result_chunk.hpp"

namespace axfp {

class UnitCoverage {
 public:
  virtual ~UnitCoverage() = default;

  virtual OperationBin bin_of(const Design& design, OperationSpan operations,
                              std::size_t row) const = 0;
  /// Counts each operation's bin, and any others that it falls in too.
  virtual void count_bins(const Design& design, OperationSpan operations, BinHits& hits) const {
    for (std::size_t row = 0; row < operations.size(); ++row)
      ++hits[bin_of(design, operations, row)];
  }
  virtual std::string bin_name(const Design& design, const OperationBin& bin) const {
    return to_string(bin, static_cast<int>(operand_columns(design).size()));
  }
  /// `evaluate` goes through the `all` space quickly, for a unit that must search it.
  virtual ReachableBins reachable_bins(const Design& design, const ChunkEvaluator& evaluate,
                                       const Context& context) const = 0;
};

}  // namespace axfp
