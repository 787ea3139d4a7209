// A netlist of a copy of rtl/ gives every lane the same operands, ties the tag, and has only the
// design's own modes. This proves that the inputs which it leaves out make no difference, so that
// what holds for the netlist holds for the whole unit.
#pragma once

#include <string>

#include "design/design.hpp"
#include "support/context.hpp"

namespace axfp {

/// Both texts are empty if the proof succeeded.
struct SpareInputs {
  /// An output that they change, and inputs that show it.
  std::string fault;
  /// Why the proof could not be made.
  std::string gap;
};

/// The design's hardware must be parameterised.
SpareInputs check_spare_inputs(const Design& design, const Context& context);

}  // namespace axfp
