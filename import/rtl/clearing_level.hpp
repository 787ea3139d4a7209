// The active level of a synchronous reset, which to a flip-flop is only data.
#pragma once

#include <optional>
#include <vector>

#include "import/rtl/logic/unrolling.hpp"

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

  /// The active level of a leaf at step 0, if just one level is.
  std::optional<bool> of(Literal input) const;

 private:
  struct Register {
    /// The leaf for what it holds, and what the next edge loads.
    Literal held;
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
  /// `values` has what each node comes down to.
  bool passes_operands(const Bits& values) const;

  Bits outputs_;
  const Unrolling& unrolling_;
  std::vector<Register> registers_;
};

}  // namespace axfp::frontend
