#include "axfp/convert.hpp"

#include "axfp/convert_pipeline.hpp"
#include "axfp/cosh_pipeline.hpp"
#include "axfp/mul_pipeline.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

constexpr Mode keeping{Rounding::nearest, Denormals::allow};

float value_of(Format format, std::uint64_t bits) {
  return std::bit_cast<float>(
      static_cast<std::uint32_t>(convert({format, fp32}, bits, keeping).bits));
}

TEST(SmallFormats, HaveTheirStandardsLargestValues) {
  for (const auto& [format, largest] : {std::pair{e2m1fn, 6.0F},
                                        {e2m3fn, 7.5F},
                                        {e3m2fn, 28.0F},
                                        {e4m3fn, 448.0F},
                                        {e4m3fnuz, 240.0F},
                                        {e5m2fnuz, 57344.0F},
                                        {e4m3b11fnuz, 30.0F}}) {
    EXPECT_EQ(value_of(format, format.max_finite()), largest) << to_string(format);
  }
}

TEST(SmallFormats, TwoTimesThreeIsSixInOcpFp4AndOverflowsInE2m1) {
  EXPECT_EQ(multiply(Multiplier{e2m1fn}, 4, 5), (Result{7, 0}));
  EXPECT_EQ(multiply(Multiplier{Format{2, 1}}, 4, 5), (Result{6, flag::overflow | flag::inexact}));
}

TEST(SmallFormats, AnswerToTheNamesOfDtypes) {
  for (const auto& [name, format] : {std::pair{"float16", fp16},
                                     {"torch.bfloat16", bf16},
                                     {"np.float64", fp64},
                                     {"torch.float", fp32},
                                     {"float8_e5m2", Format{5, 2}},
                                     {"float8_e3m4", Format{3, 4}},
                                     {"float8_e4m3", Format{4, 3}},
                                     {"ml_dtypes.float8_e4m3b11fnuz", e4m3b11fnuz},
                                     {"float6_e3m2fn", e3m2fn},
                                     {"float4_e2m1fn", e2m1fn}}) {
    EXPECT_EQ(parse_format(name), format) << name;
  }
  for (const char* name : {"float", "float8_e2m1fn", "float8_e8m0fnu", "e5m2fn", "e3m4fnuz"})
    EXPECT_THAT(error_of([&] { parse_format(name); }), HasSubstr("unknown format")) << name;
}

TEST(Converter, RoundsAsTheProcessorDoesFromDoubleToFloat) {
  const Design design = design_of("convert --format fp64 --out-format fp32");
  const Operations operations = mixed_operations(design, 100'000);
  for (std::size_t row = 0; row < operations.size(); ++row) {
    const std::uint64_t x = operations.view().column(0)[row];
    if (fp64.is_nan(x)) continue;
    ASSERT_EQ(convert({fp64, fp32}, x, keeping).bits,
              std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(x))))
        << std::hex << x;
  }
}

TEST(Converter, StochasticRoundingIsUnbiasedOverAllRandomOperands) {
  const Converter unit{fp16, e2m1fn, {}, 12};
  // Normal, subnormal, and below the smallest subnormal.
  for (const std::uint64_t x : {0x4123, 0xC5FF, 0x3A01, 0x3180}) {
    double sum = 0;
    for (std::uint64_t random = 0; random < 4096; ++random)
      sum += value_of(e2m1fn, convert(unit, x, keeping, random).bits);
    EXPECT_EQ(sum / 4096, value_of(fp16, x)) << std::hex << x;
  }
}

TEST(Converter, CodesFourAndFiveActAsNearestUnlessTheyAreBuiltIn) {
  const auto result = [](bool more_rounding, std::uint8_t rm) {
    ConvertPipeline unit{{fp16, e2m1fn, {.more_rounding = more_rounding}}, 0};
    return unit.step({.a = 0x4100, .rm = rm, .valid = true}).result;  // 2.5
  };
  EXPECT_EQ(result(false, 4), 4U);
  EXPECT_EQ(result(false, 5), 4U);
  EXPECT_EQ(result(true, 4), 5U);
  EXPECT_EQ(result(true, 5), 5U);
  EXPECT_EQ(result(true, 6), 4U);
}

TEST(UnsupportedOptions, UnitsRefuseDirectionsAndFormatsThatTheyLack) {
  EXPECT_THAT(error_of([] { return Cosh{e2m1fn}; }), HasSubstr("does not take e2m1fn"));
  EXPECT_THAT(error_of([] { return cosh(Cosh{fp16}, 0, {Rounding::away}); }), HasSubstr("only"));
  EXPECT_THAT(error_of([] {
                return CoshPipeline{Cosh{fp16}, 0, Mode{Rounding::odd}};
              }),
              HasSubstr("odd"));
  EXPECT_THAT(error_of([] { return multiply(Multiplier{fp16}, 0, 0, {Rounding::stochastic}); }),
              HasSubstr("random bits"));
  EXPECT_THAT(error_of([] { return Converter{fp32, bf16, {}, 33}; }), HasSubstr("33 random bits"));
}

}  // namespace
}  // namespace axfp::test
