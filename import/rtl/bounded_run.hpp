// A wrapper's first clock cycles as gates, with free inputs: the base of the bounded proofs.
#pragma once

#include <string>
#include <vector>

#include "import/rtl/wrapper.hpp"

namespace axfp::frontend {

/// Cycles count from 0, the first after the reset. Only the signals that are asked for are built.
class BoundedRun {
 public:
  /// A proof stops at the first of these limits: cycles, gates in its graph, gates in its solver.
  static constexpr int max_cycles = 2 * max_latency;
  static constexpr std::size_t gate_budget = 500'000;
  static constexpr std::size_t solver_budget = 30'000;

  enum class Kind : std::uint8_t {
    /// From a reset, with any inputs and stalls.
    free,
    /// From a reset, with any one operation offered in every cycle, and no stalls. That takes few
    /// gates, so a proof can follow an iterative unit to its result.
    one_operation,
    /// With any inputs and stalls, but from any state, and with no reset.
    from_any_state
  };

  /// The circuit and the wrapper must outlive it.
  BoundedRun(const Circuit& circuit, const Wrapper& wrapper, Kind kind);

  Kind kind() const { return kind_; }
  /// How many cycles come before cycle 0.
  int reset_cycles() const { return first_cycle_; }

  Unrolling& unrolling() { return unrolling_; }
  const Unrolling& unrolling() const { return unrolling_; }
  /// The step in which a cycle's inputs come and its outputs count.
  int step_of(int cycle) const { return 2 * (first_cycle_ + cycle); }
  Bits signals(const Words& ports, int cycle);

  // The next three functions each build a signal, which is high if the answer is yes.

  /// Whether the outputs hold a result.
  Literal has_result(int cycle);
  /// Whether the result in `cycle` is that of the operation which the inputs had in cycle
  /// `offered`.
  Literal is_result_of(int offered, int cycle);

  /// Whether an operation that was offered in the cycle before, and not taken, is offered again.
  Literal keeps_its_offer(int cycle);

  /// The inputs in a solver's solution, for a message: ", with a=0x3C b=0x01". With a handshake it
  /// lists every cycle up to `last`. Without one it has the inputs `latency` cycles before that.
  std::string describe_witness(const NodeValues& values, int last, int latency) const;

 private:
  /// A handshake's signal, which is high where the wrapper lacks it.
  Literal control(const std::string& port, int cycle);
  /// How often `valid` and `ready` were both high before a cycle, in one-hot code.
  Bits transfers_before(const std::string& valid, const std::string& ready, int cycle);

  const Wrapper& wrapper_;
  Kind kind_;
  int first_cycle_;
  Unrolling unrolling_;
};

/// Whether a unit has a handshake, and is no pipeline that gives a result in every cycle while
/// nothing stalls it. Its first result then says nothing of how long another operation may take.
bool is_iterative(const Circuit& circuit, const Wrapper& wrapper);

}  // namespace axfp::frontend
