#include "tensor/matmul/convolution.hpp"

#include "tests/tensor/matmul/layout_checks.hpp"

namespace axfp::test {
namespace {

TEST(Convolutions, ForwardAndGradientsMatchTheirDefinitions) {
  expect_convolutions(EngineKind::cpu);
  expect_convolutions(EngineKind::model);
}

TEST(Convolutions, TheInputIsOperandAInTheOrderOfUnfold) {
  // The core does not commute, and the short sums depend on their order.
  const MatrixUnit unit =
      unit_of(DotCase{"--format bf16 --out-format bf16 rough"}, EngineKind::cpu);
  Example unfolded{{1, 1, 1, 24}, Values::ordinary, false};
  const std::array<std::int64_t, 4> shape{1, 4, 2, 3};
  const std::array<std::int64_t, 4> strides{24, 6, 3, 1};
  std::vector<float> output(1);
  unit.multiply(Convolution{}.forward({unfolded.a.data(), shape, strides},
                                      {unfolded.b.data(), shape, strides}, {},
                                      {output.data(), {1, 1, 1, 1}}));
  EXPECT_TRUE(same_bits(output, unfolded.results(unit)));
}

TEST(Convolutions, NameShapesThatDisagree) {
  EXPECT_THAT(
      error_of([] {
        Convolution{}.forward({nullptr, {1, 3, 8, 8}}, {nullptr, {5, 4, 3, 3}}, {},
                              {nullptr, {1, 5, 6, 6}});
      }),
      HasSubstr("filters of 5 x 4 x 3 x 3 in 1 group(s) don't take an input of 1 x 3 x 8 x 8"));
}

}  // namespace
}  // namespace axfp::test
