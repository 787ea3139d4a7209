// A netlist as the two-operand instructions that every processor has.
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

  /// `only_second` is ~first & second.
  enum class Kind : std::uint8_t { both, only_second, either, differ };

  struct Step {
    Kind kind;
    Value first;
    Value second;
  };

  int inputs = 0;
  std::vector<Step> steps;
  std::vector<Value> outputs;

  Value first_step() const { return first_input + inputs; }
};

/// `constants` has an entry for each input. What depends only on those that are given is folded.
StepList to_steps(const Netlist& netlist, std::span<const std::optional<bool>> constants);

}  // namespace axfp
