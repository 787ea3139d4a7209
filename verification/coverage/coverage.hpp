// Functional coverage: counts how often a run meets each bin of operations and of the handshake.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "design/operation_bins.hpp"
#include "sim/verilator/traffic.hpp"
#include "support/files.hpp"
#include "verification/coverage/code_coverage.hpp"
#include "verification/coverage/handshake_bins.hpp"

namespace axfp {

/// The reachable bins of one kind, by name, and how often a run met each.
struct BinCounts {
  std::vector<std::pair<std::string, std::uint64_t>> bins;

  Share share() const;
};

struct DesignCoverage {
  Design design;
  /// Of the modes that the run had.
  BinCounts operations;
  /// How the unreachable ones are known.
  std::string method;
  /// As in ReachableBins.
  bool are_goals = false;
  /// Empty unless the RTL ran in lock-step.
  BinCounts handshake;
};

/// Collects what a run reaches. Threads may sample at once.
class Coverage {
 public:
  /// `traffic` is the model's, or null.
  void sample(const Design& design, OperationSpan operations, const Traffic* traffic);
  /// For a coverage build to write its counts to.
  fs::path new_counts_file();

  std::vector<DesignCoverage> functional(const Context& context) const;
  CodeCoverage code() const;

 private:
  struct Hits {
    Design design;
    BinHits operations;
    std::map<HandshakeBin, std::uint64_t> handshake;
  };

  std::mutex mutex_;
  std::map<std::string, Hits> designs_;
  ScratchFolder counts_;
  int counts_files_ = 0;
};

}  // namespace axfp
