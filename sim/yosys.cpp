#include "sim/yosys.hpp"

#include <fmt/core.h>

#include "design/dut.hpp"
#include "sim/rtl_files.hpp"
#include "sim/rtl_parameters.hpp"

namespace axfp {

YosysJob design_job(const Design& design, const std::string& what, int tag_bits) {
  if (design.dut) return {.what = what, .rtl = design.dut->rtl, .top = Dut::cost_top};
  YosysJob job{.what = what, .rtl = snapshot_with_table(design), .top = top_module(design)};
  for (const auto& [name, value] : rtl_parameters(design, tag_bits)) {
    job.parameters.push_back(fmt::format("{}={}", name, value));
  }
  return job;
}

}  // namespace axfp
