#include "sim/verilator/port_inputs.hpp"

namespace axfp {

void drive_at_full_rate(OperationSpan slots, const Design& design, PortInputs& inputs) {
  inputs.reset(design.lanes, operand_columns(design).size());
  inputs.add_idle_clock();
  inputs.controls(0).rst_n = false;
  for (std::size_t first = 0; first < slots.size(); first += design.lanes) {
    const std::size_t clock = inputs.add_clock();
    const Mode mode = slots.modes[first];
    inputs.controls(clock) = {.tag = static_cast<std::uint16_t>(clock - 1),
                              .rm = static_cast<std::uint8_t>(mode.rounding),
                              .ftz = mode.flushes(),
                              .valid = true};
    inputs.set_operands(clock, slots, first);
  }
  for (int idle = 0; idle <= design.stages; ++idle) inputs.add_idle_clock();
}

}  // namespace axfp
