#include "axfp/lanes.hpp"

#include <fmt/core.h>

#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

template <Format format, class From>
constexpr bool casts = requires(From from) {
  lane_cast<format>(from);
};

template <class Word, class From>
constexpr bool packs = requires(From from) {
  lane_cast<Word>(from);
};

static_assert(casts<bf16, std::uint32_t> && !casts<tf32, std::uint32_t> &&
              !casts<fp64, std::uint32_t>);
static_assert(casts<fp32, LaneVector<bf16, 2>> && !casts<fp32, LaneVector<e4m3fn, 2>>);
static_assert(packs<std::uint32_t, LaneVector<bf16, 2>> &&
              !packs<std::uint64_t, LaneVector<bf16, 2>>);

TEST(Lanes, LaneZeroIsTheLowBits) {
  constexpr auto halves = lane_cast<bf16>(std::uint32_t{0x40013F82});
  EXPECT_THAT(halves.lanes, testing::ElementsAre(0x3F82, 0x4001));
  EXPECT_THAT(lane_cast<e4m3fn>(halves).lanes, testing::ElementsAre(0x82, 0x3F, 0x01, 0x40));
  EXPECT_EQ(lane_cast<std::uint32_t>(lane_cast<e4m3fn>(halves)), 0x40013F82U);
}

TEST(Lanes, EachHasItsOwnResultAndFlags) {
  const auto a = lane_cast<bf16>(std::uint32_t{0x7F003FC0});
  const auto b = lane_cast<bf16>(std::uint32_t{0x7F004000});
  const auto product = multiply(Multiplier{bf16}, a, b);
  EXPECT_EQ(lane_cast<std::uint32_t>(product.bits), 0x7F804040U);
  EXPECT_THAT(product.flags, testing::ElementsAre(0, flag::overflow | flag::inexact));
  EXPECT_EQ(multiply<fp32>(Multiplier{bf16, {CoreKind::exact, 7}, fp32}, a, b).bits.lanes[0],
            0x40400000U);
  EXPECT_EQ(cosh(Cosh{bf16}, b).bits.lanes[0], cosh(Cosh{bf16}, 0x4000).bits);
  EXPECT_THROW(multiply(Multiplier{fp16}, a, b), std::invalid_argument);
}

using LanesCli = Cli;

TEST_F(LanesCli, PackedWordsAreAlikeInTheModelAndTheWaveform) {
  const std::string design = " mul 1.5,2,0x7F80,-1 0x3F80000040004000 --format bf16 --lanes 4";
  EXPECT_THAT(sh("axfp eval" + design).out,
              AllOf(HasSubstr("0xBF807FC040804040"), HasSubstr("0x04000")));
  EXPECT_THAT(sh("axfp eval" + design + " --engine rtl").out, HasSubstr("0xBF807FC040804040"));
  EXPECT_EQ(sh("axfp wave" + design + " --out w.vcd").status, 0);
  EXPECT_THAT(read("w.vcd"), HasSubstr(fmt::format("b{:b} ", 0xBF807FC040804040)));
  for (const char* wrong :
       {"--lanes 3 1 1", "--lanes 2 1,2,3 1", "--lanes 2 0x10000000000000000 1"}) {
    EXPECT_EQ(sh(std::string{"axfp eval mul "} + wrong).status, 2);
  }
}

}  // namespace
}  // namespace axfp::test
