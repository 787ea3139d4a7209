// The bins that any stimulus could reach. Where that can't be had exactly there are too many here,
// never too few: a bin is left out only if going through every case has not met it.
#pragma once

#include <set>
#include <string>

#include "verification/coverage/bins.hpp"

namespace axfp {

struct ReachableBins {
  std::set<OperationBin> bins;
  /// What was gone through.
  std::string method;
};

ReachableBins reachable_operation_bins(const Design& design, int jobs);

/// By going through every state of the model's handshake.
std::set<HandshakeBin> reachable_handshake_bins(const Design& design);

/// How a multiplier's bins are found. Each includes the one before it.
enum class ProductSearch : std::uint8_t { operands, products, shapes };

ReachableBins reachable_mul_bins(const Design& design, ProductSearch search);

}  // namespace axfp
