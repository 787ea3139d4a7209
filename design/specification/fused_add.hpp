// The dot unit with one term, as gates: c + a * b, rounded once.
#pragma once

#include "design/specification/number.hpp"

namespace axfp::specification {

/// A proof splits on the distance between the product and c, since both ways of aligning them are
/// then wires.
GateResult fused_add(Graph& gates, const Design& design, const GateOperation& operation,
                     SpecificationHooks& hooks);

}  // namespace axfp::specification
