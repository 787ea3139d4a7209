#include "sim/engines/engine_list.hpp"
#include "support/text.hpp"
#include "tests/import/loader/user_core_folder.hpp"

namespace axfp::test {
namespace {

using LutCommands = UserCoreFolder;

TEST_F(LutCommands, InfoNamesItsFiguresAtTheTopLevel) {
  const boost::json::object report = info("even8.npy");
  EXPECT_EQ(report.at("mae"), 0.25);
  EXPECT_EQ(report.at("wce"), 1);
  EXPECT_EQ(report.at("mse"), 0.25);
  EXPECT_EQ(report.at("ep"), 0.25);
  EXPECT_GT(report.at("mred").as_double(), 0);

  const boost::json::object built_in = info("--core mitchell --mant 7");
  EXPECT_NEAR(built_in.at("mred").as_double(), 0.038485, 1e-6);
  EXPECT_TRUE(built_in.at("mae").is_null());
}

TEST_F(LutCommands, ASignedTableWorksWhereverATableDoes) {
  ASSERT_EQ(sh("axfp lut make --core-rtl s8_even.v --kind tfapprox --out s.bin && "
               "axfp lut convert s.bin --signed --kind npy-integer --out s.npy")
                .status,
            0);
  const std::string wanted = digest("--core-rtl s8_even.v");
  EXPECT_EQ(digest("--lut s.bin --signed"), wanted);
  EXPECT_EQ(digest("--lut s.npy"), wanted);
  expect_figures("s.bin --signed", 0.25, 1);
  EXPECT_THAT(sh("axfp lut info --core-rtl s8_even.v --lut s.bin").err,
              HasSubstr("agree on all 65,536 pairs"));

  EXPECT_THAT(sh("axfp eval mul 1 1 --lut s.bin").err, HasSubstr("looks signed"));
  write("v.txt", "@ mul --format bf16 --lut s.bin --signed\n3FC0 3FC0\n");
  EXPECT_THAT(sh("axfp eval --vectors v.txt").out, HasSubstr("3FC0 3FC0 4010 00"));
  write("p.plan", "digest mul --format e5m2 --lut s.bin --signed --engine model");
  const Reported plan = with_report("axfp regress p.plan");
  EXPECT_EQ(plan.status, 0);
  EXPECT_THAT(plan.text("/jobs/0/design"), HasSubstr("--signed --mant 6"));
  expect_refusal("axfp eval mul 1 1 --core mbm --signed", "--signed needs");
}

TEST_F(LutCommands, ATableIsExtractedFromADut) {
  // Mitchell's multiplier on e5m2 by adding bit patterns, which is right for normal numbers alone.
  write("add.v",
        "module add(input [7:0] a, b, output [7:0] y);\n"
        "  assign y = {a[7] ^ b[7], a[6:0] + b[6:0] - 7'd60};\nendmodule");
  const std::string make = "axfp lut make --dut add.v --format e5m2 --out add_2.bin";
  const Finished run = sh(make);
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(sh("axfp lut make --core mitchell --out m_2.bin && cmp m_2.bin add_2.bin").status, 0);

  int different = 0;
  const Design design = design_of("mul --format e5m2 --core mitchell");
  Operations operations;
  for (std::uint64_t pair = 0; pair < 65536; ++pair)
    operations.push_back({{pair >> 8, pair & 255}});
  const auto results = results_of(*make_engine(EngineKind::model, design, context()), operations);
  for (std::uint64_t pair = 0; pair < 65536; ++pair) {
    const std::uint64_t a = pair >> 8;
    const std::uint64_t b = pair & 255;
    different += results[pair].bits != (((a ^ b) & 128) | ((a + b - 60) & 127)) ? 1 : 0;
  }
  EXPECT_THAT(run.out, HasSubstr("on " + with_commas(different) + " of all 65,536 inputs"));
  EXPECT_THAT(sh(make + " --ignore zero,subnormal,infinity,nan,overflow,underflow").out,
              HasSubstr("on 0 of all 65,536 inputs"));
}

TEST_F(LutCommands, ADutThatFitsNoTableIsRefused) {
  expect_refusal("axfp lut make --dut fp8_twice.v --format e4m3fn --out t_3.bin", "[0, 4)");
  expect_refusal("axfp lut make --dut fp8_twice.v --out t_3.bin", "--format");
  EXPECT_FALSE(fs::exists(folder / "t_3.bin"));
}

}  // namespace
}  // namespace axfp::test
