#include "analysis/cost/hardware.hpp"

#include "design/dut.hpp"
#include "import/loader/dut_wrappers.hpp"
#include "sim/unit_wrapper.hpp"
#include "sim/yosys.hpp"

namespace axfp {

Hardware hardware_of(const Design& design) {
  YosysJob job = design_job(design, "the cost of " + describe(design));
  if (design.dut) {
    const bool has_others = !design.dut->unused_outputs.empty();
    if (has_others) job.top = all_outputs_top;
    return {.job = std::move(job),
            .ports = design.dut->wrapper,
            .is_users = true,
            .other_outputs = has_others ? other_outputs_port : ""};
  }
  Wrapper ports = unit_handshake();
  ports.outputs = {"result_o", "flags_o", "tag_o"};
  if (design.stages == 0) ports.clock.clear();
  return {.job = std::move(job), .ports = std::move(ports), .has_lanes = design.lanes > 1};
}

}  // namespace axfp
