#include "axfp/mul_pipeline.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

Inputs offer(std::uint64_t tag, bool ready = true) {
  return {.a = 0x3FC0, .b = 0x4000, .tag = tag, .valid = true, .ready = ready};
}

TEST(Pipeline, LatencyIsTheNumberOfStages) {
  for (int stages = 0; stages <= MulPipeline::max_stages; ++stages) {
    MulPipeline unit{Multiplier{bf16}, stages};
    for (int clock = 0; clock < 20; ++clock) {
      const Outputs out = unit.step(offer(clock));
      ASSERT_TRUE(out.ready);
      ASSERT_EQ(out.valid, clock >= stages);
      if (!out.valid) continue;
      EXPECT_EQ(out.tag, static_cast<std::uint64_t>(clock - stages));
      EXPECT_EQ(out.result, 0x4040U);
    }
  }
  EXPECT_THROW(MulPipeline(Multiplier{bf16}, 9), std::invalid_argument);
}

TEST(Pipeline, BubblesCloseUpUnderBackPressure) {
  MulPipeline unit{Multiplier{bf16}, 3};
  unit.step(offer(1, false));
  for (int idle = 0; idle < 4; ++idle) unit.step({.ready = false});
  EXPECT_TRUE(unit.step(offer(2, false)).ready);
  EXPECT_TRUE(unit.step(offer(3, false)).ready);
  EXPECT_FALSE(unit.step(offer(4, false)).ready);
  for (const std::uint64_t tag : {1, 2, 3}) EXPECT_EQ(unit.step({}).tag, tag);
  EXPECT_FALSE(unit.step({}).valid);
}

TEST(Pipeline, ResetEmptiesItAtOnce) {
  MulPipeline unit{Multiplier{bf16}, 2};
  for (int clock = 0; clock < 3; ++clock) unit.step(offer(clock));
  EXPECT_FALSE(unit.step({.valid = true, .rst_n = false}).valid);
  for (int idle = 0; idle < 3; ++idle) EXPECT_FALSE(unit.step({}).valid);
}

TEST(Pipeline, ReservedCodesActAsNearestAndAFixedModeIgnoresThePorts) {
  const Inputs reserved{.a = 0x3F81, .b = 0x3F81, .rm = 7, .valid = true};
  EXPECT_EQ(MulPipeline(Multiplier{bf16}, 0).step(reserved).result, 0x3F82U);
  EXPECT_EQ(MulPipeline(Multiplier{bf16}, 0, Mode{Rounding::up}).step(reserved).result, 0x3F83U);
}

TEST(Pipeline, ProbesFollowAnOperationFromStageToStage) {
  MulPipeline unit{Multiplier{bf16}, 3};
  unit.step(offer(9));
  const auto decoded = unit.probes({});
  EXPECT_EQ(decoded.at(0).stage, "decode");
  EXPECT_THAT(decoded.at(0).fields, testing::Contains(testing::FieldsAre("i", 0x40U, 7)));
  EXPECT_FALSE(decoded.at(1).valid);
  unit.step({});
  const auto multiplied = unit.probes({});
  EXPECT_EQ(multiplied.at(1).tag, 9U);
  EXPECT_THAT(multiplied.at(1).fields, testing::Contains(testing::FieldsAre("sig", 0x300U, 11)));
}

}  // namespace
}  // namespace axfp::test
