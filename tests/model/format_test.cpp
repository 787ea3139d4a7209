#include "axfp/fp_control.hpp"
#include "axfp/mul.hpp"
#include "sim/verilator/toolchain.hpp"
#include "support/process.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

TEST(Format, NamesAndLimits) {
  EXPECT_EQ(parse_format("e8m7"), bf16);
  EXPECT_EQ(to_string(parse_format("e4m3")), "e4m3");
  EXPECT_EQ(tf32.width(), 19);
  EXPECT_EQ(fp32.canonical_nan(), 0x7FC00000U);
  EXPECT_EQ(fp64.mask(), UINT64_MAX);
  EXPECT_EQ(e4m3fn.max_finite(), 0x7EU);
  EXPECT_TRUE(e4m3fn.is_nan(0xFF));
  EXPECT_FALSE(parse_format("e4m3").is_nan(0x78));
}

TEST(Format, RefusesWhatDoesNotExist) {
  for (const char* name :
       {"", "fp8", "e1m3", "e12m3", "e5m0", "e5m53", "e5m", "em3", "e5m2fn", "e-5m2"}) {
    EXPECT_THROW(parse_format(name), std::invalid_argument) << name;
  }
  EXPECT_THROW(Multiplier(fp16, {CoreKind::exact, 11}), std::invalid_argument);
  EXPECT_THROW(Core(CoreKind::mbm, 0), std::invalid_argument);
  EXPECT_THROW(Table(1, {4, 4, 4}), std::invalid_argument);
  EXPECT_THROW(Table(1, {4, 4, 4, 16}), std::invalid_argument);
}

TEST(FpControl, EachFormatFollowsItsOwnAllowBit) {
  constexpr FpControl word = FpControl::up | FpControl::allow_half;
  EXPECT_EQ(word.mode(bf16), (Mode{Rounding::up, Denormals::allow}));
  EXPECT_EQ(word.mode(tf32), (Mode{Rounding::up, Denormals::ftz}));
  EXPECT_EQ(FpControl::checked(0x24).mode(fp64), (Mode{Rounding::down, Denormals::allow}));
  EXPECT_EQ(FpControl::checked(0x48).mode(fp32), (Mode{Rounding::zero, Denormals::allow}));
  EXPECT_EQ(FpControl::checked(0).mode(fp32), Mode{});
  EXPECT_THROW(word.mode(bf16, fp32), std::invalid_argument);
}

TEST(FpControl, FiveRoundingChoicesAndNineDenormalOnesAreLegal) {
  int legal = 0;
  for (std::uint64_t word = 0; word < 0x400; ++word)
    legal += FpControl::fault(word) == nullptr ? 1 : 0;
  EXPECT_EQ(legal, 5 * 9);
  EXPECT_THAT(error_of([] { FpControl::checked(0x07); }), HasSubstr("more than one rounding bit"));
}

TEST(FpControl, AnIllegalConstantDoesNotCompile) {
  const auto compiles = [](const std::string& word) {
    const ScratchFolder folder;
    write_file(
        folder / "user.cpp",
        "#include <axfp/fp_control.hpp>\nvoid f() { axfp::FpControl word = " + word + "; }\n");
    return run_process(toolchain().compiler, {"-std=c++20", "-fsyntax-only", "-I",
                                              source_path("model"), folder / "user.cpp"})
               .status == 0;
  };
  EXPECT_TRUE(compiles("0x42"));
  EXPECT_FALSE(compiles("0x50"));
}

}  // namespace
}  // namespace axfp::test
