#include "design/dut.hpp"

#include "support/error.hpp"

namespace axfp {

Dut::Dut() {
  is_parameterised = false;
  follows_model = false;
  needs_classifier = true;
}

std::optional<int> Dut::latency(const Design& /*design*/) const {
  if (timing == Timing::handshake) return std::nullopt;
  return wrapper.latency.value_or(0);
}

void refuse_dut(const Design& design, std::string_view what) {
  if (dut_of(design) != nullptr) throw InputError{"{} does not apply to --dut", what};
}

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

}  // namespace axfp
