#include "tensor/matmul/matmul.hpp"

#include <hwy/targets.h>

#include "design/real.hpp"
#include "design/units/dot.hpp"
#include "sim/engines/engine_list.hpp"
#include "tensor/matmul/simd/product.hpp"
#include "tests/tensor/matmul/layout_checks.hpp"

namespace axfp::test {
namespace {

/// Batch, rows, columns, depth. The first is tall enough for expanded tables, the second is turned.
const std::vector<matmul::Shape> host_shapes{{1, 50, 64, 3}, {2, 33, 2, 41}, {1, 3, 9, 150}};

TEST(Matmul, IsAChainOfDotOperationsFilledUpWithZeros) {
  const DotCase dot{"--format bf16 --terms 3 --align 9 --out-format fp16 rough"};
  const Example example{{1, 4, 5, 7}, Values::ordinary, true};
  const auto bits = [](float value, Format format) {
    const Real real = to_real(fp32, std::bit_cast<std::uint32_t>(value));
    return round_real(real, format, {Rounding::nearest, Denormals::allow}).bits;
  };
  const std::vector<float> results = example.results(unit_of(dot, EngineKind::model));
  for (int element = 0; element < 20; ++element) {
    std::array<std::uint64_t, 9> a{};
    std::array<std::uint64_t, 9> b{};
    for (int k = 0; k < 7; ++k) {
      a.at(k) = bits(example.a[element / 5 * 7 + k], bf16);
      b.at(k) = bits(example.b[k * 5 + element % 5], bf16);
    }
    std::uint64_t sum = bits(example.c[element], fp16);
    for (const int k : {0, 3, 6})
      sum = axfp::dot(dot_product_of(dot.design), {&a.at(k), 3}, {&b.at(k), 3}, sum, dot.mode).bits;
    EXPECT_EQ(bits(results[element], fp16), sum) << element;
  }
}

TEST(Matmul, EveryInstructionSetGivesTheModelsBits) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  for (const std::string& words : tuned_designs) {
    const DotCase dot{words};
    EXPECT_TRUE(matmul::make_plan(dot.design, dot.mode)) << words;
    const MatrixUnit cpu = unit_of(dot, EngineKind::cpu);
    for_each_example(dot, host_shapes, [&](const Example& example, const auto& wanted) {
      for (const std::int64_t target : targets) {
        hwy::GetChosenTarget().Update(target);
        EXPECT_TRUE(same_bits(example.results(cpu), wanted)) << hwy::TargetName(target);
      }
    });
  }
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

TEST(Matmul, APlanHasEachCoresConstants) {
  for (int mant = 1; mant <= 23; ++mant) {
    const auto plan_of = [&](const std::string& core) {
      const DotCase dot{"--format fp32 --core " + core + " --mant " + std::to_string(mant)};
      const matmul::Plan plan = matmul::make_plan(dot.design, dot.mode).value();
      return std::tuple{plan.upright.wide.left.set, plan.upright.wide.left.added,
                        plan.product_limit};
    };
    const std::uint32_t last_bit = 1U << (23 - mant);
    const std::uint32_t lmul_offset = 1U << (23 - (mant <= 3 ? mant : mant == 4 ? 3 : 4));
    EXPECT_EQ(plan_of("exact"), std::tuple(0U, 0U, 4.0)) << mant;
    EXPECT_EQ(plan_of("drum"), std::tuple(last_bit, 0U, 4.0)) << mant;
    EXPECT_EQ(plan_of("mitchell"), std::tuple(0U, 0U, 4.0)) << mant;
    EXPECT_EQ(plan_of("lmul"), std::tuple(0U, lmul_offset, 8.0)) << mant;
  }
}

TEST(Matmul, DesignsWithoutTunedKernelsGiveTheModelsBits) {
  for (const std::string& words : untuned_designs) {
    const DotCase dot{words};
    EXPECT_FALSE(matmul::make_plan(dot.design, dot.mode)) << words;
    for_each_example(dot, {{2, 3, 35, 9}}, [&](const Example& example, const auto& wanted) {
      EXPECT_TRUE(same_bits(example.results(unit_of(dot, EngineKind::cpu)), wanted));
    });
  }
}

/// 16 x 16 bits. It does not commute, and drops the low bits of its product.
struct LopsidedCore final : WideCore {
  explicit LopsidedCore(int dropped_bits) : dropped{dropped_bits} {}
  void multiply(std::span<const std::uint32_t> x, std::span<const std::uint32_t> y,
                std::span<std::uint64_t> products) const override {
    for (std::size_t k = 0; k < x.size(); ++k)
      products[k] = std::uint64_t{x[k] | 1} * y[k] >> dropped << dropped;
  }

  int dropped;
};

TEST(Matmul, AWideCoreBecomesATableWhereItsProductsFitAndIsCalledElsewhere) {
  for (const auto& [words, dropped, mant] : std::vector<std::tuple<std::string, int, int>>{
           {"--format e5m9", 12, 15},
           {"--format e5m9", 0, 15},
           {"--format fp32 --denorm allow", 0, 23},
           {"--format fp32 --terms 3 --round up", 5, 25},
           {"--format fp32 --product-format bf16", 0, 12}}) {
    DotCase dot{words};
    dot.design.core = {std::make_shared<LopsidedCore>(dropped), mant};
    EXPECT_EQ(matmul::make_plan(dot.design, dot.mode).value().called_core.has_value(),
              dropped != 12);
    const MatrixUnit cpu = unit_of(dot, EngineKind::cpu);
    for_each_example(dot, {{1, 33, 3, 9}, {1, 5, 40, 9}},
                     [&](const Example& example, const auto& wanted) {
                       EXPECT_TRUE(same_bits(example.results(cpu), wanted));
                     });
  }
}

TEST(Matmul, AShippedWideCoreIsCalledInAlignedSums) {
  const DotCase dot{"--format fp32 --core fp32_160 --terms 4 --align 26 --round zero"};
  EXPECT_TRUE(matmul::make_plan(dot.design, dot.mode).value().called_core);
  for_each_example(dot, {{1, 5, 35, 9}}, [&](const Example& example, const auto& wanted) {
    EXPECT_TRUE(same_bits(example.results(unit_of(dot, EngineKind::cpu)), wanted));
  });
}

TEST(Matmul, TypicalValuesNeedNoFallbackFromTheTunedKernels) {
  // An element that fell back to the golden reference would come from this very different unit.
  const DotCase other{"--format e2m1"};
  matmul::Chains chains{other.design, other.mode, EngineKind::model, context()};
  Example example{{1, 50, 64, 20}, Values::ordinary, false};
  for (float& gradient : example.a) gradient *= 1e-20F;
  for (const std::string& words : network_designs) {
    const DotCase dot{words};
    std::vector<float> results(example.shape.elements());
    matmul::simd::multiply(*matmul::make_plan(dot.design, dot.mode), chains,
                           example.product(results.data()), 1, {});
    EXPECT_TRUE(same_bits(results, example.results(unit_of(dot, EngineKind::model)))) << words;
  }
}

TEST(Matmul, ThreadsAndBlocksChangeNothing) {
  const DotCase dot{"--format bf16 --core mbm"};
  const Example example{{1, 1030, 33, 131}, Values::ordinary, true};
  const MatrixUnit cpu = unit_of(dot, EngineKind::cpu);
  const std::vector<float> wanted = example.results(unit_of(dot, EngineKind::model), {.jobs = 2});
  for (const int jobs : {1, 2, 7})
    EXPECT_TRUE(same_bits(example.results(cpu, {.jobs = jobs}), wanted));
}

TEST(Matmul, RtlAndNetlistGiveTheModelsBits) {
  const DotCase dot{"--format e4m3 --out-format e5m6 --terms 2 --core mitchell"};
  for (const EngineKind engine : {EngineKind::rtl, EngineKind::netlist_cpu}) {
    const MatrixUnit unit = unit_of(dot, engine);
    for_each_example(dot, {{2, 5, 7, 9}}, [&](const Example& example, const auto& wanted) {
      EXPECT_TRUE(same_bits(example.results(unit), wanted)) << to_string(engine);
    });
  }
}

TEST(Matmul, ReadsAnyLayoutAndType) { expect_any_layout_and_type(EngineKind::cpu); }
TEST(Matmul, ScalesByPowersOfTwo) { expect_given_scales(EngineKind::cpu); }
TEST(Matmul, FoundScalesGiveTheModelsBits) { expect_found_scales(EngineKind::cpu); }

TEST(Matmul, OperandsSaturateIfTheDesignDoes) {
  expect_saturated_operands(EngineKind::cpu);
  expect_saturated_operands(EngineKind::model);
}

TEST(Matmul, TakesEmptyShapes) { expect_empty_shapes(EngineKind::cpu); }

TEST(Matmul, StopsWhenThePollThrows) {
  const Example example{{1, 200, 200, 200}, Values::ordinary, false};
  const MatmulOptions options{.poll = [] { throw std::range_error{"stop"}; }, .jobs = 3};
  for (const EngineKind engine : {EngineKind::cpu, EngineKind::model}) {
    EXPECT_THROW(example.results(unit_of(DotCase{"--format bf16"}, engine), options),
                 std::range_error);
  }
}

TEST(Matmul, ScratchMemoryIsUnderTwiceTheOperandsAndResult) {
  // The rows of a 7 x 7 convolution overlap, so that unfolding them would take 49 times the image.
  const Matrix image{nullptr, fp32, {{}, {{500, 512}, {500, 1}}, {{7, 512}, {7, 1}}}};
  const MatrixProduct product{
      image, {nullptr, fp32, row_major(1, 49, 1)}, {}, nullptr, row_major(1, 250'000, 1)};
  const std::int64_t budget = matmul::scratch_budget(product);
  EXPECT_LT(budget, 2 * 4 * (506 * 512 + 49 + 250'000));
  const matmul::Shape whole = matmul::shape_of(product);
  const matmul::Shape size = matmul::Blocking{whole, {1, 32, 8, 16}, whole, budget}.size();
  EXPECT_LE(4 * (size.rows * size.columns + (size.rows + size.columns) * size.depth), budget);
}

TEST(Matmul, NamesWhatIsWrong) {
  const MatrixUnit unit = unit_of(DotCase{"--format bf16"}, EngineKind::cpu);
  const Example example{{1, 2, 3, 4}, Values::ordinary, true};
  std::vector<float> results(6);
  const auto error_with = [&](const std::function<void(MatrixProduct&)>& change) {
    MatrixProduct product = example.product(results.data());
    change(product);
    return error_of([&] { unit.multiply(product); });
  };
  EXPECT_THAT(error_with([](auto& p) { p.b.layout = row_major(1, 3, 3); }),
              HasSubstr("b is a batch of 1 matrices of 3 x 3, but this product needs 1 of 4 x 3"));
  EXPECT_THAT(error_with([](auto& p) { p.c.layout = row_major(1, 1, 3); }),
              HasSubstr("c is a batch"));
  EXPECT_THAT(error_with([](auto& p) { p.a.type = tf32; }), HasSubstr("a is stored as tf32"));
  EXPECT_THAT(error_with([](auto& p) {
                p.result_layout.rows = {{2, 0}};
              }),
              HasSubstr("in one place"));
  EXPECT_THAT(error_of([&] { example.results(unit, {.device = DeviceStream{}}); }),
              HasSubstr("the cpu engine can't read a GPU's memory"));
  EXPECT_THAT(error_of([] { MatrixUnit(design_of("mul"), {}, EngineKind::cpu, context()); }),
              HasSubstr("needs a dot unit, not mul"));
}

}  // namespace
}  // namespace axfp::test
