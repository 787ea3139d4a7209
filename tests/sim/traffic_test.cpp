#include "sim/verilator/traffic.hpp"

#include <map>

#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

TEST(Traffic, StallsBubblesAndResetsYetDeliversEveryOperationOnce) {
  const Design design = design_of("mul --format fp16");
  const Operations all = mixed_operations(design, 0);
  const OperationSpan operations = all.view().subspan(0, 20'000);
  Traffic traffic;
  drive_model(design, operations, traffic);

  std::size_t taken = 0;
  std::map<std::string, int> seen;
  for (std::size_t clock = 1; clock < traffic.clocks(); ++clock) {
    const Controls& in = traffic.inputs.controls(clock);
    const Outputs& out = traffic.outputs[clock];
    if (result_is_taken(in, out)) {
      ASSERT_EQ(out.tag, tag_at(taken++));
    }
    seen["bubble"] += in.valid ? 0 : 1;
    seen["stall"] += out.valid && !in.ready ? 1 : 0;
    seen["full"] += in.valid && !out.ready ? 1 : 0;
    seen["reset in flight"] += !in.rst_n && traffic.outputs[clock - 1].valid ? 1 : 0;
    seen["reserved code"] += in.valid && in.rm >= 4 ? 1 : 0;
  }
  EXPECT_EQ(taken, operations.size());
  for (const auto& [what, count] : seen) EXPECT_GE(count, 5) << what;
}

}  // namespace
}  // namespace axfp::test
