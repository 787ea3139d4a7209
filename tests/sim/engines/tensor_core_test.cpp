#include "design/parameterised_rtl.hpp"
#include "sim/engines/tensor_design.hpp"
#include "sim/netlist/datapath.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

using TensorCoreDesigns = Cli;

TEST_F(TensorCoreDesigns, AnUnsupportedDesignIsRefusedWithTheReason) {
  for (const auto& [words, reason] : std::vector<std::pair<std::string, std::string>>{
           {"mul --format bf16", "this is mul"},
           {"dot", "no instruction for fp32 operands"},
           {"dot --like ampere --format bf16", "16 products of bf16 at a time, not 8"},
           {"dot --like hopper --format bf16 --core mitchell", "another core"},
           {"dot --like hopper --format bf16 --mant 6", "another core"},
           {"dot --like hopper --format bf16 --round up", "only --round zero --denorm allow"},
           {"dot --like hopper --format bf16 --denorm ftz", "only --round zero --denorm allow"}}) {
    const Finished run = sh("axfp verify --engines model,tensor-core --random 10 " + words);
    EXPECT_EQ(run.status, 2) << words;
    EXPECT_THAT(run.err, HasSubstr(reason)) << words;
  }
}

TEST_F(TensorCoreDesigns, ResultsAreNeverReportedForAnotherSummation) {
  const Finished run =
      sh("axfp eval dot --like hopper --format tf32 --align 24 --keep 20 --engine tensor-core "
         "$(seq 17)");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("it has --align 25 --keep none"));
  EXPECT_EQ(TensorDesign{design_of("dot --like hopper --format e5m2")}.differences, "");
}

TEST_F(TensorCoreDesigns, WithNoGpuTheErrorSaysWhy) {
  const Finished run =
      sh("CUDA_VISIBLE_DEVICES= axfp verify dot --like hopper --format bf16 --engine tensor-core "
         "--nan any");
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("the tensor-core engine can't run: "));
}

TEST_F(TensorCoreDesigns, OnlyFlagsAndNanPayloadsAreIgnored) {
  const MatchRule rule = beside_tensor_core({});
  EXPECT_TRUE(rule.matches(fp32, {0x7FC00000, flag::invalid}, {0x7FFFFFFF}));
  EXPECT_FALSE(rule.matches(fp32, {0x7F800000}, {0x7FFFFFFF}));
  EXPECT_FALSE(rule.matches(fp32, {0x80000000}, {0}));
  EXPECT_FALSE(rule.matches(fp32, {0, lanes_differ_flag}, {0}));
}

class GpuTensorCore : public Cli {
  void SetUp() override {
    if (!why_no_tensor_core().empty()) GTEST_SKIP() << why_no_tensor_core();
  }
};

TEST_F(GpuTensorCore, GivesTheBitsOfEachPreset) {
  for (const std::string format :
       {"fp16", "bf16", "tf32", "e4m3fn", "e5m2", "fp16 --out-format fp16"}) {
    const Finished run =
        sh("axfp verify dot --like hopper --engines tensor-core,model --random 100003 --format " +
           format);
    EXPECT_EQ(run.status, 0) << run.out << run.err;
  }
}

TEST_F(GpuTensorCore, FailsRtlWithAnotherAlignment) {
  const std::string verify =
      "axfp verify dot --like hopper --format bf16 --engines netlist-gpu,tensor-core --random "
      "1000003";
  EXPECT_EQ(sh(verify).status, 0);
  const Finished run = sh(verify + " --align 24");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("netlist-gpu against tensor-core"));
}

}  // namespace
}  // namespace axfp::test
