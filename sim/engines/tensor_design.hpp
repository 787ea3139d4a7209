// Which designs the tensor-core engine can stand for, and on which GPU.
#pragma once

#include <string>

#include "design/design.hpp"
#include "design/match_rule.hpp"
#include "gpu/tensor_instruction.hpp"

namespace axfp {

/// The instruction that takes a design's operations.
struct TensorDesign {
  /// Throws InputError, with the reason, if Hopper has none: its unit, formats, terms and core must
  /// be those of --like hopper.
  explicit TensorDesign(const Design& design);

  /// Throws InputError unless the instruction works in this mode, or in all of these.
  void require_mode(Mode wanted) const;
  void require_modes(ModeSet wanted) const;
  /// Throws InputError if there are `differences`.
  void require_same_sums() const;

  TensorInstruction instruction{};
  Mode mode;
  /// Hopper's options where the design adds in another way: "--align 25". Such a design can be held
  /// against the instruction, but the instruction's results are not that design's.
  std::string differences;
};

/// The rule, made to pass over what the instruction lacks: flags, and our NaN.
MatchRule beside_tensor_core(MatchRule rule);

/// Why this machine has no such instructions, or nothing if it has.
std::string why_no_tensor_core();
/// Throws ToolError with that.
void require_tensor_core();

}  // namespace axfp
