// Finds the active level of a synchronous reset. Yosys can't tell it, since to a flip-flop such a
// reset is an ordinary data input.
#pragma once

#include <optional>
#include <vector>

#include "import/rtl/circuit/unrolling.hpp"

namespace axfp::frontend {

/// Holds one input at each level for a few clocks, with everything else unknown.
///
/// 1. If no operand can reach an output at one level, but can at the other, the first is active.
/// 2. Otherwise a level is active if a register then has a known value, while at the other level it
///    loads unknown data.
class ClearingLevels {
 public:
  /// `unrolling` starts with every register unknown, and must outlive this.
  ClearingLevels(Unrolling& unrolling, const Bits& outputs,
                 const std::vector<const Circuit::Register*>& registers);

  /// The active level of an input, given as its leaf at step 0. Nothing if neither level is active
  /// by those rules, or if both are.
  std::optional<bool> of(Literal input) const;

 private:
  struct Register {
    /// The leaf for its present value.
    Literal held;
    /// What the next edge loads.
    Literal next;
    Literal asynchronous_reset;
  };

  enum class Fate : std::uint8_t { is_known, keeps_its_value, loads_data };

  struct Effect {
    /// Of each register.
    std::vector<Fate> fates;
    bool passes_operands = false;
  };

  Effect effect_of(Literal input, bool level) const;
  /// Whether a path leads from a multi-bit input to an output, once each node is replaced by its
  /// entry in `values`.
  bool passes_operands(const Bits& values) const;

  Bits outputs_;
  const Unrolling& unrolling_;
  std::vector<Register> registers_;
};

}  // namespace axfp::frontend
