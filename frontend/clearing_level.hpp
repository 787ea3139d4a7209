// The active level of a synchronous reset, which to a flip-flop is only data.
#pragma once

#include <optional>
#include <vector>

#include "frontend/logic/unrolling.hpp"

namespace axfp::frontend {

/// Holds one input at each level for a few clocks, with everything else unknown. A level clears a
/// register if that then has a known value, while at the other level it loads unknown data.
class ClearingLevels {
 public:
  /// `unrolling` starts with every register unknown, and must outlive this.
  ClearingLevels(Unrolling& unrolling, const std::vector<const Circuit::Register*>& registers);

  /// The level of a leaf at step 0 that clears registers, if just one level does.
  std::optional<bool> of(Literal input) const;

 private:
  struct Register {
    /// The leaf for what it holds, and what the next edge loads.
    Literal held;
    Literal next;
    Literal asynchronous_reset;
  };

  enum class Fate : std::uint8_t { is_known, keeps_its_value, loads_data };

  /// Of each register.
  std::vector<Fate> fates(Literal input, bool level) const;

  const Unrolling& unrolling_;
  std::vector<Register> registers_;
};

}  // namespace axfp::frontend
