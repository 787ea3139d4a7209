#include "axfp/cosh.hpp"

#include <bit>
#include <cmath>

#include "axfp/cosh_pipeline.hpp"
#include "design/real.hpp"
#include "design/unit_accuracy.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

const Cosh poly{fp32};
const Cosh intel{fp32, CoshAlgo::intel_ep};

double ulps_off(const Cosh& unit, std::uint64_t x, Mode mode = {}) {
  const Design design = default_design(parse_unit("cosh"), unit.format());
  const Real result = to_real(unit.format(), cosh(unit, x, mode).bits);
  return std::abs(
      deviation(result, design.unit->accuracy().true_value(design, {{x}}), unit.format()).ulps);
}

TEST(CoshModel, SpecialOperands) {
  EXPECT_EQ(cosh(poly, 0x80000000), Result{0x3F800000});
  EXPECT_EQ(cosh(poly, 0x00000001), Result{0x3F800000});
  EXPECT_EQ(cosh(poly, 0x00000001, {Rounding::nearest, Denormals::allow}), (Result{0x3F800000, 1}));
  EXPECT_EQ(cosh(poly, 0xFF800000), Result{0x7F800000});
  EXPECT_EQ(cosh(poly, 0xFF800001), (Result{0x7FC00000, flag::invalid}));
  EXPECT_EQ(cosh(Cosh{e4m3fn}, 0x50), (Result{0x7F, 5}));
}

TEST(CoshModel, PolyRepairsIntelsFaults) {
  EXPECT_EQ(cosh(intel, first_doubled_input).bits, cosh(poly, first_doubled_input).bits + 0x800000);
  EXPECT_EQ(cosh(intel, last_doubled_input + 1), cosh(poly, last_doubled_input + 1));
  EXPECT_EQ(cosh(intel, 0x42B2D4FD, {Rounding::zero}), (Result{0x7F800000, 5}));
  EXPECT_EQ(cosh(poly, 0x42B2D4FD, {Rounding::zero}), (Result{0x7F7FFFFF, 5}));
  EXPECT_NEAR(ulps_off(intel, 0x41B6FDAA, {Rounding::up}), 10693.47, 0.005);
  EXPECT_NEAR(ulps_off(intel, 0x422EAC4E, {Rounding::down}), 6386.01, 0.005);
}

TEST(CoshModel, PolyStaysWithinItsBoundInEveryMode) {
  EXPECT_NEAR(ulps_off(poly, 0x40FF1487), 380.43, 0.005);
  const Operations operations = mixed_operations(design_of("cosh"), 20'000);
  for (std::size_t k = 0; k < operations.size(); ++k) {
    const Operation operation = operations[k];
    if ((operation.operands[0] & fp32.magnitude_mask()) >= 0x42B2D4F0) continue;
    ASSERT_LT(ulps_off(poly, operation.operands[0], operation.mode), 381.5)
        << std::hex << operation.operands[0];
  }
}

TEST(CoshModel, ItsFusedMultiplyAddMatchesTheHost) {
  const Core core{CoreKind::exact, 23};
  detail::Fp32Arithmetic fp{core, {Rounding::nearest, Denormals::allow}};
  const auto real = [](std::uint64_t bits) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  };
  std::uint32_t count = 0;
  const Operations operations = mixed_operations(design_of("mul"), 200'000);
  for (std::size_t row = 0; row < operations.size(); ++row) {
    const auto [a, b] = operations.view().fixed<2>(row).operands;
    // Near the product's negative, a few binades from it, or unrelated.
    const auto minus = std::bit_cast<std::uint32_t>(-(real(a) * real(b)));
    const auto random = static_cast<std::uint32_t>(mix(++count));
    const std::uint32_t c = count % 3 == 0   ? minus + random % 5 - 2
                            : count % 3 == 1 ? minus ^ (random & 0x8FFFFFFF)
                                             : random;
    const float expected = std::fma(real(a), real(b), real(c));
    ASSERT_EQ(fp.fma(a, b, c),
              std::isnan(expected) ? 0x7FC00000 : std::bit_cast<std::uint32_t>(expected))
        << std::hex << a << ' ' << b << ' ' << c;
  }
}

TEST(CoshModel, ThePipelinesLatencyIsItsStages) {
  for (int stages = 0; stages <= CoshPipeline::max_stages; ++stages) {
    CoshPipeline unit{poly, stages};
    Outputs out = unit.step({.a = 0x3F800000, .valid = true});
    for (int clock = 0; clock < stages; ++clock) {
      ASSERT_FALSE(out.valid);
      out = unit.step({});
    }
    EXPECT_TRUE(out.valid);
    EXPECT_EQ(out.result, cosh(poly, 0x3F800000).bits);
  }
}

}  // namespace
}  // namespace axfp::test
