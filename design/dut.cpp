#include "design/dut.hpp"

namespace axfp {

bool is_ignored(const Design& design, ClassSet ignored, const Operation& operation) {
  if (ignored == 0) return false;
  Result unflushed;
  design.unit->compute(
      design, Operations{{operation.operands, {operation.mode.rounding, Denormals::allow}}},
      {&unflushed, 1});
  ClassSet classes = result_classes(design.out_format, unflushed.bits, unflushed.flags);
  auto operand = operation.operands.begin();
  for (const OperandColumn& column : operand_columns(design))
    classes |= operand_classes(column.type, *operand++);
  return (classes & ignored) != 0;
}

MatchRule match_rule(const Design& design) { return design.dut ? design.dut->rule : MatchRule{}; }

}  // namespace axfp
