#include "sim/engines/cpu_engine.hpp"

#include <hwy/targets.h>

#include "design/reference/simd/loops.hpp"
#include "tests/sim/engines/reference_checks.hpp"

namespace axfp::test {
namespace {

class CpuEngine : public testing::TestWithParam<std::int64_t> {
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(CpuEngine, AgreesWithTheModel) {
  if ((hwy::SupportedTargets() & GetParam()) == 0) GTEST_SKIP() << "this processor lacks it";
  hwy::SetSupportedTargetsForTest(GetParam());
  hwy::GetChosenTarget().Update(GetParam());
  ASSERT_EQ(reference::simd::target_name(), hwy::TargetName(GetParam()));
  expect_reference_like_the_model(make_cpu_engine);
}

TEST(CpuRuns, AgreeWithTheModel) { expect_runs_like_the_model(make_cpu_engine); }

std::vector<std::int64_t> compiled_targets() {
  std::vector<std::int64_t> targets;
  for (std::int64_t rest = HWY_TARGETS; rest != 0; rest &= rest - 1)
    targets.push_back(rest & -rest);
  return targets;
}

INSTANTIATE_TEST_SUITE_P(Targets, CpuEngine, testing::ValuesIn(compiled_targets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

}  // namespace
}  // namespace axfp::test
