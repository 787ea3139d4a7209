#include "analysis/cost/costed_module.hpp"

#include "design/dut.hpp"
#include "design/parameterised_rtl.hpp"
#include "import/loader/dut_wrappers.hpp"

namespace axfp {

CostedModule costed_module(const Design& design) {
  const std::string what = "the cost of " + describe(design);
  Wrapper ports = design.hardware->ports(design);
  if (const Dut* dut = dut_of(design)) {
    const bool has_others = !dut->unused_outputs.empty();
    return {
        .job = {.what = what, .rtl = dut->rtl, .top = has_others ? all_outputs_top : Dut::cost_top},
        .ports = std::move(ports),
        .is_users = true,
        .other_outputs = has_others ? other_outputs_port : ""};
  }
  if (design.stages == 0) ports.clock.clear();
  return {
      .job = design_job(design, what), .ports = std::move(ports), .has_lanes = design.lanes > 1};
}

}  // namespace axfp
