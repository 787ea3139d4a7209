#include "gpu/status.hpp"
#include "tensor/matmul/cuda/product.hpp"
#include "tests/tensor/matmul/layout_checks.hpp"

namespace axfp::test {
namespace {

class GpuMatmul : public testing::Test {
  void SetUp() override {
    if (!gpu_status().works) GTEST_SKIP() << gpu_status().detail;
  }
};

TEST_F(GpuMatmul, EveryKernelGivesTheModelsBits) {
  const std::vector<matmul::Shape> shapes{
      {1, 530, 70, 3}, {2, 5, 260, 41}, {3, 9, 4, 300}, {2, 300, 2, 9}};
  for (const std::string& words : tuned_designs) {
    const DotCase dot{words};
    const auto plan = matmul::make_plan(dot.design, dot.mode, dot.settings.promote);
    for_each_example(dot, shapes, [&](const Example& example, const auto& wanted) {
      for (const std::string& name : matmul::cuda::kernel_names(*plan)) {
        const auto product =
            matmul::cuda::make_product(dot.design, dot.mode, plan, dot.settings, name);
        EXPECT_TRUE(same_bits(example.results(*product), wanted)) << name;
      }
    });
  }
}

TEST_F(GpuMatmul, DesignsWithoutTunedKernelsGiveTheModelsBits) {
  for (const std::string& words : untuned_designs) {
    const DotCase dot{words};
    for_each_example(dot, {{2, 3, 35, 9}}, [&](const Example& example, const auto& wanted) {
      EXPECT_TRUE(same_bits(example.results(unit_of(dot, EngineKind::gpu)), wanted));
    });
  }
}

TEST_F(GpuMatmul, TypicalValuesNeedNoFallbackFromTheTunedKernels) {
  // An element that fell back to the golden reference would come from this very different unit.
  const DotCase other{"--format e2m1"};
  // Several blocks, each in several passes, with more tiles than the GPU runs at once.
  Example example{{150, 70, 66, 140}, Values::ordinary, false};
  for (float& gradient : example.a) gradient *= 1e-20F;
  for (const std::string& words : network_designs) {
    const DotCase dot{words};
    const auto plan = matmul::make_plan(dot.design, dot.mode);
    const std::vector<float> wanted = example.results(unit_of(dot, EngineKind::cpu));
    for (const std::string& name : matmul::cuda::kernel_names(*plan)) {
      const auto product = matmul::cuda::make_product(other.design, other.mode, plan, {}, name);
      EXPECT_TRUE(same_bits(example.results(*product), wanted)) << words << ", " << name;
    }
  }
}

TEST_F(GpuMatmul, BlocksThatShareTilesKeepEachSumInOrder) {
  const Example example{{1, 2700, 2300, 300}, Values::ordinary, true};
  for (const std::string words :
       {"--format bf16 --core mbm", "--format bf16 --core lmul --round up",
        "--format fp16 --core fp16_1000", "--format mxfp8", "--format bf16 --terms 3"}) {
    const DotCase dot{words};
    const auto plan = matmul::make_plan(dot.design, dot.mode);
    const std::vector<float> wanted = example.results(unit_of(dot, EngineKind::cpu));
    for (const std::string& name : matmul::cuda::kernel_names(*plan)) {
      const auto product =
          matmul::cuda::make_product(dot.design, dot.mode, plan, dot.settings, name);
      EXPECT_TRUE(same_bits(example.results(*product), wanted)) << words << ", " << name;
    }
  }
}

TEST_F(GpuMatmul, InfinitiesAndNansNeedNoFallback) {
  const DotCase other{"--format e2m1"};
  Example example{{1, 70, 66, 140}, Values::ordinary, true};
  example.a[5] = example.a[150] = example.a[160] = example.c[400] = -INFINITY;
  example.b[1000] = NAN;
  for (const std::string& words : network_designs) {
    const DotCase dot{words};
    const auto plan = matmul::make_plan(dot.design, dot.mode);
    EXPECT_TRUE(
        same_bits(example.results(*matmul::cuda::make_product(other.design, other.mode, plan)),
                  example.results(unit_of(dot, EngineKind::model))))
        << words;
  }
}

TEST_F(GpuMatmul, ReadsAnyLayoutAndType) { expect_any_layout_and_type(EngineKind::gpu); }
TEST_F(GpuMatmul, ScalesByPowersOfTwo) { expect_given_scales(EngineKind::gpu); }
TEST_F(GpuMatmul, FoundScalesGiveTheModelsBits) { expect_found_scales(EngineKind::gpu); }
TEST_F(GpuMatmul, OperandsSaturateIfTheDesignDoes) { expect_saturated_operands(EngineKind::gpu); }
TEST_F(GpuMatmul, TakesEmptyShapes) { expect_empty_shapes(EngineKind::gpu); }
TEST_F(GpuMatmul, Convolves) { expect_convolutions(EngineKind::gpu); }

TEST_F(GpuMatmul, StopsWhenThePollThrows) {
  const Example example{{1, 20, 20, 20}, Values::ordinary, false};
  const MatrixUnit unit = unit_of(DotCase{"--format bf16"}, EngineKind::gpu);
  EXPECT_THROW(example.results(unit, {.poll = [] { throw std::range_error{"stop"}; }}),
               std::range_error);
}

}  // namespace
}  // namespace axfp::test
