// A shell's first clock cycles after a reset, with every input free: the base of the bounded
// proofs.
#pragma once

#include <string>
#include <vector>

#include "frontend/shell.hpp"

namespace axfp::frontend {

/// Cycles count from 0, the first after the reset. Only the signals that are asked for are built.
class BoundedRun {
 public:
  /// Both arguments must outlive it.
  BoundedRun(const Circuit& circuit, const Shell& shell);

  Unrolling& unrolling() { return unrolling_; }
  const Unrolling& unrolling() const { return unrolling_; }
  /// The step in which a cycle's inputs come and its outputs count.
  int step_of(int cycle) const { return 2 * (first_cycle_ + cycle); }
  Bits signals(const Words& ports, int cycle);

  /// Whether the outputs hold a result.
  Literal has_result(int cycle);
  /// Whether the result in `cycle` is that of the operation which the inputs had in cycle
  /// `offered`.
  Literal is_result_of(int offered, int cycle);

  /// The inputs in a solver's values: ", with a=0x3C b=0x01". With a handshake those are all
  /// cycles' up to `last`, and else those that came `latency` cycles before it.
  std::string describe_witness(const std::vector<bool>& values, int last, int latency) const;

 private:
  /// A handshake's signal, which is high where the shell lacks it.
  Literal control(const std::string& port, int cycle);
  /// How often `valid` and `ready` were both high before a cycle, as one bit for each count.
  Bits transfers_before(const std::string& valid, const std::string& ready, int cycle);

  const Shell& shell_;
  int first_cycle_;
  Unrolling unrolling_;
};

}  // namespace axfp::frontend
