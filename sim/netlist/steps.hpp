// A netlist as a processor's instructions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/netlist/netlist.hpp"

namespace axfp {

/// Value 0 is all zeros and value 1 all ones. The inputs follow, and then one value for each step.
struct StepList {
  using Value = std::uint32_t;
  static constexpr Value first_input = 2;

  /// `only_second` is ~first & second. `lookup` is a netlist's gate, and alone has a third input.
  enum class Kind : std::uint8_t { both, only_second, either, differ, lookup };

  struct Step {
    Kind kind;
    Value first;
    Value second;
    Value third = 0;
    std::uint8_t table = 0;
  };

  int inputs = 0;
  std::vector<Step> steps;
  std::vector<Value> outputs;

  Value first_step() const { return first_input + inputs; }
};

/// Of two operands, which every processor has. `constants` has an entry for each input, and what
/// depends only on those that are given is folded.
StepList to_steps(const Netlist& netlist, std::span<const std::optional<bool>> constants);

/// The same with lookups alone, of which it takes half as many.
StepList to_lookups(const Netlist& netlist, std::span<const std::optional<bool>> constants);

}  // namespace axfp
