#include <map>

#include "axfp/mul.hpp"
#include "design/digest.hpp"
#include "sim/engines/model_engine.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

TEST(Digest, TheFirstTermOfZeroIsSplitMix64sFirstOutput) {
  EXPECT_EQ(digest_term(0, {}), 0xE220A8397B1DCDAFU);
  EXPECT_EQ(digest_term(0, {0, 1}), digest_term(0, {std::uint64_t{1} << 56, 0}));
}

TEST(Stimulus, SpacesCountAsDocumented) {
  const Design design = design_of("mul --format fp16");
  EXPECT_EQ(operation_at(make_stimulus(design, Source::all, {}), 0x1234ABCD),
            (Operation{{0x1234, 0xABCD}}));
  EXPECT_EQ(operation_at(make_stimulus(design, Source::significands, {}), 5 << 10 | 7),
            (Operation{{0x3C05, 0x3C07}}));
}

// Users keep digests of random stimulus. Changing what it generates needs a new version.
TEST(Stimulus, VersionOneIsFrozen) {
  // Of the operations themselves: a result would hide a change to bits that it does not depend on.
  const auto digest = [](const char* words) {
    const Design design = design_of(words);
    const Operations operations = mixed_operations(design, 20'000);
    std::uint64_t sum = 0;
    for (std::size_t row = 0; row < operations.size(); ++row) {
      const auto [operands, mode] = operations[row];
      for (const std::uint64_t operand : operands) sum = mix(sum + operand);
      sum = mix(sum + mode_index(mode));
    }
    return sum;
  };
  EXPECT_EQ(digest("cosh"), 0x1D315D797E7CB90AU);
  EXPECT_EQ(digest("mul --format fp64"), 0x277DA684E1FF4230U);
  EXPECT_EQ(digest("mul --format fp16 --core mbm --mant 7 --out-format e4m3fn"),
            0xCF892AFE31D09CD7U);
  EXPECT_EQ(digest("convert --out-format fp16"), 0xBB2BC9D842C38D79U);
  EXPECT_EQ(digest("convert --format bf16 --out-format e2m1fn --round stochastic --random-bits 6"),
            0x438F737743CB49F3U);
}

TEST(Stimulus, OperandsFitTheirFormat) {
  for (const Design& design : varied_designs()) {
    const Stimulus stimulus = make_stimulus(design, Source::random, all_modes);
    for (std::uint64_t index = 0; index < 4096; ++index) {
      const Operation operation = operation_at(stimulus, index);
      ASSERT_LE(operation.operands.front() | operation.operands.back(), design.format.mask())
          << describe(design);
    }
  }
}

// Uniform bits would reach none of the rarer ones in fp64.
TEST(Stimulus, RandomOperationsReachTheHardCases) {
  const Design design = design_of("mul --format fp64");
  const Multiplier unit{fp64};
  const Stimulus stimulus =
      make_stimulus(design, Source::random, {{Rounding::nearest, Denormals::allow}});
  std::map<std::string, int> seen;
  for (std::uint64_t index = 0; index < 100'000; ++index) {
    const auto [operands, mode] = operation_at(stimulus, index);
    const std::uint64_t a = operands[0];
    const std::uint64_t b = operands[1];
    const detail::Value product = detail::apply_core(unit.core(), detail::decode(unit, a, b, mode));
    const Result result = multiply(unit, a, b, mode);
    const std::uint64_t magnitude = result.bits & fp64.magnitude_mask();
    const std::uint64_t dropped =
        product.significand < 2 * detail::one ? product.significand & 0x3FF : 0;
    seen["tie"] += dropped == 0x200 ? 1 : 0;
    seen["only a far sticky bit"] += dropped == 1 ? 1 : 0;
    seen["carry to a power of two"] +=
        result.flags == flag::inexact && fp64.fraction_field(magnitude) == 0 ? 1 : 0;
    seen["tiny, yet the smallest normal"] +=
        magnitude == fp64.min_normal() && result.flags == 3 ? 1 : 0;
    seen["exact subnormal"] +=
        magnitude != 0 && magnitude < fp64.min_normal() && result.flags == 0 ? 1 : 0;
    seen["overflow by rounding"] +=
        result.flags == 5 && multiply(unit, a, b, {Rounding::zero, Denormals::allow}).flags == 1
            ? 1
            : 0;
    seen["subnormal operand, normal result"] +=
        fp64.exponent_field(a) == 0 && magnitude > fp64.min_normal() ? 1 : 0;
  }
  for (const auto& [what, count] : seen) EXPECT_GE(count, 20) << what;
}

}  // namespace
}  // namespace axfp::test
