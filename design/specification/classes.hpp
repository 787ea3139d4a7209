// The classes of design/match_rule.hpp and a set of modes as gates, which say whether an operation
// is one whose result counts.
#pragma once

#include "design/match_rule.hpp"
#include "design/unit_specification.hpp"

namespace axfp::specification {

/// Whether an operand is in one of the classes, as operand_classes() has them.
logic::Literal is_operand_in(logic::Graph& gates, OperandType type, const logic::Bits& operand,
                             ClassSet classes);

/// The same for result_classes().
logic::Literal is_result_in(logic::Graph& gates, Format format, const GateResult& result,
                            ClassSet classes);

/// Whether the operation has one of the modes, and no operand in one of the classes.
logic::Literal may_count(logic::Graph& gates, const Design& design, const GateOperation& operation,
                         ModeSet modes, ClassSet ignored);

/// Cuts up a netlist's inputs, which are the operands, the direction and ftz.
GateOperation operation_in(const Design& design, const logic::Bits& inputs);

}  // namespace axfp::specification
