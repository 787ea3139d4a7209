#include "cost/hardware.hpp"

#include "design/dut.hpp"
#include "sim/unit_shell.hpp"
#include "sim/yosys.hpp"

namespace axfp {

Hardware hardware_of(const Design& design) {
  YosysJob job = design_job(design, "the cost of " + describe(design));
  if (design.dut) return {std::move(job), design.dut->shell, /*is_users=*/true};
  Shell ports = unit_handshake();
  ports.outputs = {"result_o", "flags_o", "tag_o"};
  if (design.stages == 0) ports.clock.clear();
  return {.job = std::move(job), .ports = std::move(ports), .has_lanes = design.lanes > 1};
}

}  // namespace axfp
